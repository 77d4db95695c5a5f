// The four contest problems, solved in C++. Its arguments are a problem's name, and any bug to have.
#include <cstdio>
#include <cstring>
#include <vector>
using namespace std;
using Numbers = vector<long long>;

const char *bug = "";
bool has(const char *name) { return !strcmp(bug, name); }

long long number() {
  long long n;
  if (scanf("%lld", &n) != 1) throw "the input ended too soon";
  return has("int") ? (int)n : n;
}

Numbers numbers(long long count) {
  Numbers found;
  while (count--) found.push_back(number());
  return found;
}

void subtraction(const Numbers &moves, const Numbers &heaps) {
  vector<int> g;
  int total = 0;
  for (long long size : heaps) {
    while ((long long)g.size() <= size) {
      unsigned seen = 0;
      for (long long move : moves) {
        if (move <= (long long)g.size()) seen |= 1u << g[g.size() - move];
        else if (has("break")) break;
      }
      g.push_back(__builtin_ctz(~seen));
    }
    total ^= g[size];
  }
  puts(total ? "Alice" : "Bob");
}

int main(int count, char **words) {
  if (count > 2) bug = words[2];
  if (!strcmp(words[1], "misere")) {
    for (long long cases = number(), total = 0; cases--; total *= has("reset")) {
      bool large = false;
      for (long long size : numbers(number())) total ^= size, large |= size > 1;
      printf("NORMAL: %s MISERE: %s\n", total ? "WIN" : "LOSE", !total != large ? "WIN" : "LOSE");
    }
    return 0;
  }
  long long n = number(), k = number();
  if (!strcmp(words[1], "head-start")) {
    long long total = 0;
    bool fits = false;
    for (long long size : numbers(n)) total ^= size, fits |= k && size >= k;
    puts(total || fits ? "YES" : "NO");
  } else {
    Numbers moves = numbers(k);
    subtraction(moves, strcmp(words[1], "one-heap") ? numbers(n) : Numbers{n});
  }
}
