"""Winning and losing. The nim-sum is not known yet, so no message here uses it."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from nimlib import Nim, draw
from nimlib.checking.forms import NUMBER, NUMBERS, TRUTH
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle, refutes
from nimlib.course.exercises.cases import all_heaps, who
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, quoted, remark, stack


def options(heaps: tuple[int, ...]) -> list[tuple[int, ...]]:
    heaps = tuple(heaps)  # in case it is a list
    found = []
    for i in range(len(heaps)):
        for keep in range(heaps[i]):
            found.append(heaps[:i] + (keep,) + heaps[i + 1 :])
    return found


def first_wins(heaps: tuple[int, ...]) -> bool:
    for option in options(heaps):
        opponent_wins = first_wins(option)
        if not opponent_wins:
            return True
    return False


@cache
def game_lasts(heaps: tuple[int, ...]) -> int:
    if options(heaps) == []:
        return 0
    winning = []
    losing = []
    for option in options(heaps):
        moves = 1 + game_lasts(option)
        if moves % 2 == 1:  # the player to move also makes the last move
            winning.append(moves)
        else:
            losing.append(moves)
    if winning != []:
        return min(winning)
    return max(losing)


def _up_to_eight_stones(random: Random) -> list[tuple[Heaps]]:
    """Every way to share 4 to 8 stones among heaps, with the heaps in a random order."""
    ways = (h for n in range(1, 9) for h in combinations_with_replacement(range(1, 10 - n), n))
    fitting = sorted((heaps for heaps in ways if 4 <= sum(heaps) <= 8), key=sum)
    return [(tuple(random.sample(heaps, len(heaps))),) for heaps in fitting]


def _by_search(heaps: Heaps) -> Figure:
    if moves := Nim().winning_moves(heaps):
        why = f"The player to move wins by moving to {quoted(moves[0])}, which is a P-position."
    elif any(heaps):
        why = "The player to move loses: every option is an N-position."
    else:
        why = "The player to move has no move, and so loses."
    return stack(draw(Nim(), heaps), remark(why))


def _true_length(heaps: Heaps) -> int:
    """The number of moves when the winner hurries and the loser delays.

    From a P-position the loser can always take one stone so that the reply must take one too.
    """
    return min((1 + sum(after) for after in Nim().winning_moves(heaps)), default=sum(heaps))


def _best_game(heaps: Heaps) -> Figure:
    game = [heaps]
    while any(now := game[-1]):
        choices = Nim().winning_moves(now) or Nim().options(now)
        game.append(
            next(after for after in choices if _true_length(after) == _true_length(now) - 1)
        )
    return remark(f"With best play, the game can go {' → '.join(map(str, game))}.")


def _length_if_both_hurry(heaps: Heaps) -> int:
    """The length of the game if the loser, too, wants it to be short."""
    choices = Nim().winning_moves(heaps) or Nim().options(heaps)
    return min((1 + _length_if_both_hurry(after) for after in choices), default=0)


def _pairs_up(heaps: Heaps) -> bool:
    return all(times % 2 == 0 for times in Counter(filter(None, heaps)).values())


def _fault_with_larger_heaps(heaps: Heaps) -> str | None:
    if any(size < 2 for size in heaps):
        return "Your friend speaks only of positions in which every heap has at least 2 stones."
    return refutes(who(not _pairs_up(heaps)), who(Nim().first_wins(heaps)))


PREDICTIONS = [
    Prediction(
        name="two-tiny-games",
        choices={
            "In (1, 1)": "You would take a stone, but your opponent would take the last one.",
            "In (1, 2)": "",
            "In both": "Moving first feels like an advantage, but try it in (1, 1).",
            "In neither": "Emptying a heap loses in both, but (1, 2) has one other move.",
        },
        answer="In (1, 2)",
        why="Only (1, 2) can be won, by taking one stone from the heap of 2.",
    ),
    Prediction(
        name="how-many-p-boxes",
        choices={
            "Two": "We knew of (0, 0) and (1, 1) already, but there is one more.",
            "Three": "",
            "Four or five": "Half would seem fair, but Rule P is much harder to meet than Rule N.",
        },
        answer="Three",
        why="They are (0, 0), (1, 1) and (2, 2). The other six have arrows to them.",
    ),
    Prediction(
        name="size-of-the-tree",
        choices={
            "Thousands": "The graph has only a few hundred boxes, but the tree repeats them.",
            "About a million": "Even (3, 5, 7), with one stone fewer, has many more than that.",
            "Hundreds of millions": "",
        },
        answer="Hundreds of millions",
        why="A game can last up to 16 moves, and the branches multiply at nearly every one.",
    ),
]

EXERCISES = [
    Gaps(
        name="label-positions",
        text="(0, 4) is [P|N], (1, 1, 1) is [P|N], (1, 1, 1, 1) is [P|N], and (2, 3) is [P|N].",
        gaps={
            (0, 4): ("N", "With one heap left, what would you take?"),
            (1, 1, 1): ("N", "Every move leaves two single stones. Who wins from there?"),
            (1, 1, 1, 1): ("P", "Every move leaves three single stones. Who wins from there?"),
            (2, 3): ("N", "Is one of its five options marked P in the graph above?"),
        },
        direction="List the options of each position, and ask whether any of them is P.",
        approach="Order and empty heaps do not matter: (0, 1, 1) is the same game as (1, 1).",
        skeleton="Try (0, 4) → (0, 0), (1, 1, 1) → (0, 1, 1) and (2, 3) → (2, 2).",
        why="(0, 4) moves to (0, 0), and (2, 3) moves to (2, 2). (1, 1, 1) moves to (0, 1, 1), the "
        "same game as (1, 1). Each has an option that is P, so each is N. Every move from "
        "(1, 1, 1, 1) leaves three single stones, which is N, so it is P.",
    ),
    Gaps(
        name="mirror-proof",
        text="We show that (n, n) is always P. First, (0, 0) is [P|N]. Now suppose that (m, m) "
        "is P whenever m is below n. Any move from (n, n) leaves two [equal|unequal] heaps. "
        "From these, a move in the [larger|smaller] heap reaches such an (m, m). So the "
        "position after the first move is [P|N]. As this holds for [some|every] option of "
        "(n, n), it is P.",
        gaps={
            "a": ("P", "From (0, 0) there is no move at all."),
            "b": ("unequal", "A move changes exactly one of two equal heaps."),
            "c": ("larger", "Stones can only be taken away, never added."),
            "d": ("N", "That position has an option that is P."),
            "e": ("every", "To show that a position is P, is one bad option enough?"),
        },
        direction="Play (4, 4) against yourself, copying each move in the other heap.",
        approach="Keep the two rules in view: N needs one option that is P; P needs all to be N.",
        skeleton="The proof goes (n, n) → (m, n) → (m, m). Label these from right to left.",
        why="Model proof. (0, 0) has no options, so it is P. Suppose that (m, m) is P for every m "
        "below n. A move from (n, n) leaves unequal heaps, m and n. Cutting the larger heap to m "
        "reaches (m, m), so that option is N. As every option of (n, n) is N, it is P. By "
        "induction, two equal heaps are always P.",
    ),
    Program(
        name="search",
        model=first_wins,
        forbids=("first_wins", "outcome", "winning_moves", "grundy"),
        returns=TRUTH,
        truth=Nim().first_wins,
        small=lambda: [(heaps,) for heaps in all_heaps(3, 3) if sum(heaps) <= 7],
        large=_up_to_eight_stones,
        allows=lambda heaps: bool(heaps) and sum(heaps) <= 8,
        needs="8 stones in all",
        show=_by_search,
        misconceptions={
            "your answers are those of the game in which the last stone loses. With no move "
            "left, the player to move has lost.": same_as(Nim(misere=True).first_wins),
            "this looks for an option that wins. But after your move it is the opponent's turn, "
            "so you want an option that loses.": same_as(lambda heaps: False),
            "every answer is the wrong way round. `True` means N: the player to move "
            "wins.": same_as(lambda heaps: not Nim().first_wins(heaps)),
        },
        direction="Say the rule for an N-position aloud. It mentions the labels of the options.",
        approach="Loop over the options as `tree_size` does, and call your own function on each. "
        "One `False` among the answers is enough to win.",
        skeleton="""
def first_wins(heaps):
    for option in options(heaps):
        opponent_wins = ...
        if ...:
            return True
    return ...  # no option helped, or there was none
""",
        why="An option from which the opponent cannot win is a P-position, and one of those is "
        "enough: that is Rule N. If the loop finds none, Rule P applies. The base case needs no "
        "line of its own: with no stones the loop has nothing to do, and the function returns "
        "`False`.",
    ),
    Proof(
        name="pairs-own-proof",
        direction="Play (2, 5, 5, 2) against yourself. If the first player cuts a 5 down to 3, "
        "what is your reply, and what kind of position does it leave?",
        approach="Use induction on the total number of stones. To show that a paired position is "
        "P, take any option, and show that it is N by finding a move from it to a P-position.",
        skeleton="Base case: with no stones, … Step: suppose that every paired position with "
        "fewer stones is P. A move cuts some heap from a to b. Its partner still has … so the "
        "reply … leaves … By Rule N, … By Rule P, …",
        why="We use induction on the total number of stones.\n\n"
        "Base case. A position with no stones has no options, so it is P.\n\n"
        "Step. Take a paired position with some stones, and suppose that every paired position "
        "with fewer stones is P. Any move cuts one heap, say from a stones to b. The partner of "
        "that heap still has a stones, so the other player can cut it to b as well. These two "
        "heaps are equal again, and no other heap has changed. So the new position is paired. It "
        "has fewer stones, and so it is P.\n\n"
        "The position after the first move therefore has an option that is P, and by Rule N it is "
        "N. That holds whatever the first move was, so by Rule P our position is P. ∎",
        points=(
            "I said what the induction is on, and dealt with the position that has no stones.",
            "I answered every possible first move, and not just an example.",
            "I said why the reply is a legal move: the partner heap has not been touched.",
            "I said that the reply leaves a paired position with fewer stones, which is P.",
        ),
    ),
    Puzzle(
        name="pairs-of-larger-heaps",
        form=NUMBERS,
        model=(2, 4, 6),
        fault=_fault_with_larger_heaps,
        show=_by_search,
        direction="Every paired position is P. So look for a P-position that is not paired.",
        approach="Your friend is right about two heaps, so try three, which can never be paired. "
        "Start from the loops that found the dots for the plot.",
        skeleton="Let `a` and `b` each run through `range(2, 8)`, which gives 2 to 7. "
        "Print `(2, a, b)` whenever `search.first_wins((2, a, b))` is `False`.",
        why="Every paired position is P, but there are many others, with or without a heap of 1. "
        "Two of them are (2, 4, 6) and (2, 5, 7). The next lesson finds what they have in common.",
    ),
    Program(
        name="game-lasts",
        model=game_lasts,
        returns=NUMBER,
        truth=_true_length,
        small=lambda: [(heaps,) for heaps in all_heaps(3, 3) if sum(heaps) <= 7],
        large=lambda _: [(heaps,) for heaps in all_heaps(3, 9) if sum(heaps) > 3],
        allows=lambda heaps: 1 <= len(heaps) <= 3 and max(heaps) <= 9,
        needs="three heaps of 9 stones",
        smaller=lambda _: (),  # every position is tried, with the fewest stones first
        as_written=True,
        show=_best_game,
        misconceptions={
            "this is the longest possible game. The winner is in a hurry.": same_as(sum),
            "this is the shortest possible game. The loser holds out, and the winner may only "
            "move to a P-position.": same_as(lambda heaps: len(heaps) - heaps.count(0)),
            "the loser is hurrying too. From a P-position, choose the option that lasts "
            "longest.": same_as(_length_if_both_hurry),
        },
        direction="Suppose that you knew how long the game lasts from each option. Which option "
        "would you choose if you were winning? Which if you were losing?",
        approach="The game lasts one move more than it does from the chosen option. The winner "
        "chooses the quickest of the winning moves, and the loser the slowest move of all. To tell "
        "a winning move, ask `search`; or notice that the player to move wins exactly when the "
        "game lasts an odd number of moves.",
        skeleton="""
@cache
def game_lasts(heaps):
    if options(heaps) == []:
        return ...
    winning = []  # how long the game lasts with each winning move
    losing = []  # and with each of the others
    for option in options(heaps):
        moves = ...
        if moves % 2 == 1:  # odd, since % gives the remainder
            ...
        else:
            ...
    if winning != []:
        return ...
    return ...
""",
        why="A player who can win takes the quickest win, and a player who cannot takes the "
        "slowest loss. Whoever makes the last move wins, so an odd number of moves is a win for "
        "the player to move. With `@cache`, each position is worked out once. Now try your "
        "function on some P-positions, and compare its answers with their numbers of stones.",
    ),
]
