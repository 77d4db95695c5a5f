"""Sprague–Grundy."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from nimlib import Nim, Subtraction, draw, mex, nim_sum, value_strip
from nimlib.checking.forms import MOVE, NUMBERS, TRUTH
from nimlib.checking.gaps import Gaps
from nimlib.checking.predictions import Prediction
from nimlib.checking.program import Program, same_as
from nimlib.checking.proofs import Proof
from nimlib.checking.puzzles import Puzzle, refutes
from nimlib.course.exercises.cases import (
    MOVE_SETS,
    all_heaps,
    analysed,
    heap_move_fault,
    who,
)
from nimlib.course.exercises.lesson05 import UNSORTED, usable
from nimlib.course.exercises.move_sets import moves_within
from nimlib.course.exercises.scales import heaps_within
from nimlib.games.match import one_winning_move
from nimlib.pictures.grundy import OTHER_ARROWS
from nimlib.validation import Heaps
from nimlib.views.figure import Figure, listing, number, quoted, remark, stack

Case = tuple[Heaps, Heaps]
_NO_HEAPS: Case = (), (1, 2)


def grundy_table(top: int, moves: list[int]) -> list[int]:
    g: list[int] = []
    for n in range(top + 1):
        g.append(mex([g[n - move] for move in moves if move <= n]))
    return g


def many_heaps(heaps: list[int], moves: list[int]) -> bool:
    g = grundy_table(max(heaps, default=0), moves)
    return nim_sum([g[size] for size in heaps]) != 0


def many_heaps_move(heaps: list[int], moves: list[int]) -> list[int] | None:
    g = grundy_table(max(heaps, default=0), moves)
    total = nim_sum([g[size] for size in heaps])
    for i, size in enumerate(heaps):
        for move in moves:
            if move <= size and g[size - move] == g[size] ^ total:
                after = list(heaps)
                after[i] = size - move
                return after
    return None


def _values(heaps: Heaps, moves: Heaps) -> list[int]:
    return Subtraction(moves).part_values(heaps)


def _stops_early(heaps: Heaps, moves: Heaps) -> bool:
    g: list[int] = []
    for n in range(max(heaps, default=0) + 1):
        g.append(mex(g[n - move] for move in usable(n, moves)))
    return nim_sum(g[size] for size in heaps) != 0


def _working(heaps: Heaps, moves: Heaps) -> Figure:
    game, top = Subtraction(moves), max(heaps, default=0)
    table = [remark("The value of each size:"), value_strip(game.sequence(top))] if top < 48 else []
    return stack(*table, analysed(game, heaps))


def _by_hand_fault(answer: Heaps) -> str | None:
    if len(answer) != 10:
        return f"Give ten values, for the heaps 0 to 9. You gave {len(answer)}."
    game = Subtraction({2, 3, 5})
    for n, (given, right) in enumerate(zip(answer, game.sequence(9))):
        if given != right:
            reached = game.part_values(tuple(game.cuts(n)))
            clue = f"Its options have the values `{reached}`." if reached else "It has no options."
            return f"Look again at g({n}). {clue}"
    return None


def _graph_fault(answer: Heaps) -> str | None:
    if len(answer) != len(OTHER_ARROWS):
        return f"Give eight values, for {listing(OTHER_ARROWS)}. You gave {len(answer)}."
    given = dict(zip(OTHER_ARROWS, answer))
    for spot in "YZFEDCBA":
        reached = [given[option] for option in OTHER_ARROWS[spot]]
        if given[spot] != mex(reached):
            clue = f"Its options have the values `{reached}`." if reached else "It has no options."
            return f"Look again at {spot}. {clue} Which is the least number that is missing?"
    return None


def _believed(heaps: Heaps) -> list[int]:
    return [{0: 1, 1: 0}.get(size, size) for size in heaps]


def _belief_shown(heaps: Heaps) -> Figure | None:
    if not heaps or 0 in heaps:
        return None
    values, wins = _believed(heaps), Nim(misere=True).first_wins(heaps)
    words = (
        f"The believer's values are {quoted(values)}, with the xor {number(nim_sum(values))}. "
        f"When the last stone loses, {who(wins)}."
    )
    return stack(draw(Nim(), heaps), remark(words))


def _misere_fault(heaps: Heaps) -> str | None:
    if not heaps or 0 in heaps:
        return "Use at least one heap, and no empty ones."
    claimed = nim_sum(_believed(heaps)) != 0
    return refutes(who(claimed), who(Nim(misere=True).first_wins(heaps)))


def _small() -> list[Case]:
    """The small cases. There are few, because an answer may fill a whole table at each call."""
    pairs = [(heaps, moves) for heaps in all_heaps(2, 5) for moves in MOVE_SETS[:2] + MOVE_SETS[3:]]
    triples = [(h, m) for h in combinations(range(6, 0, -1), 3) for m in MOVE_SETS[-4:]]
    return sorted(pairs + triples, key=lambda case: sum(case[0]))


def _large(random: Random) -> Iterator[Case]:
    sizes = (3, 8), (3, 12), (4, 16), (5, 25), (8, 50), (20, 200), (100, 1000), (1000, 5000)
    for count, top in sizes:
        for size, most in (3, 8), (min(top, 10), min(top, 10)), (6, top):
            moves = tuple(random.sample(range(1, most + 1), size))
            g = Subtraction(moves).sequence(top)
            heaps = [top, *(random.randint(0, top) for _ in range(count - 1))]
            lost = one_winning_move(Subtraction(moves), tuple(heaps)) or tuple(heaps)
            yield from ((tuple(heaps), moves), (lost, moves))
            # Pairs cancel, and so the last heap decides. Its value has one binary digit.
            for value in (2**c for c in range(max(g).bit_length()) if top < 5000 or c == 3):
                worth_less = [n for n in range(top + 1) if g[n] < value]
                pairs = random.choices(worth_less, k=(count - 1) // 2) * 2
                yield (*pairs, top - g[::-1].index(value)), moves
        yield from (((*[0] * (count - 1), n), (top,)) for n in (top - 1, top))
        yield (5,), (top, 1)


def _allowed(heaps: Heaps, moves: Heaps) -> bool:
    return heaps_within(1000, size=5000)(heaps) and moves_within(moves, 10, 5000)


PREDICTIONS = [
    Prediction(
        name="five-six-eight",
        choices={
            "Yes, with the right first move": "Bouton's theorem would say so, but its proof "
            "needs a heap to be able to shrink to any smaller size.",
            "No, whatever the first move": "",
        },
        answer="No, whatever the first move",
        why="The computer has an answer to each of the nine first moves. By the end of the "
        "lesson you will be able to see why in one line.",
    ),
    Prediction(
        name="twin-of-nine",
        choices={
            "0": "",
            "2": "That continues 0, 1, 2 from the heaps 7 and 8, but the rule looks at options.",
            "4": "One more than the largest fits the heap of 5, but none of the other rows.",
        },
        answer="0",
        why="In each row, count 0, 1, 2, … and stop at the first number that is not among the "
        "twins of the options. For the heap of 9, you stop at once.",
    ),
    Prediction(
        name="poker-bag",
        choices={
            "Yes: they add all four stones": "That makes 7 and 3, but then the other player "
            "has the move, and unequal heaps.",
            "Yes: they add one stone at a time": "It looks like a way to pass the turn, but the "
            "other player does not have to leave the stone there.",
            "No: they still lose": "",
        },
        answer="No: they still lose",
        why="Adding stones only puts off the loss, because the opponent can always make the "
        "heaps equal again.",
    ),
    Prediction(
        name="raising-wins",
        choices={
            "One": "Only one winning move lowers a value. But these heaps have moves that Nim "
            "heaps lack.",
            "Two": "The heap of 7 has the value 0, but unlike an empty Nim heap it has moves.",
            "Three": "",
        },
        answer="Three",
        why="The heap of 6 should have the value 2 ⊕ 1 = 3, and the heap of 7 the value "
        "0 ⊕ 1 = 1. Each of them has an option with that value.",
    ),
]

EXERCISES = [
    Puzzle(
        name="label-a-graph",
        form=NUMBERS,
        model=[1, 3, 0, 2, 1, 0, 0, 1],
        fault=_graph_fault,
        direction="Start at the spot that no arrow leaves. This time there is only one.",
        approach="Label a spot only when all its options have values. One order that works is "
        "Y, Z, F, E, D, C, B, A.",
        skeleton="Y has the value 0, so Z has 1. The only option of F is Z, and mex{1} = 0.",
        why="Y = 0, Z = mex{0} = 1, F = mex{1} = 0, E = mex{0, 0} = 1, D = mex{1, 0, 1} = 2, "
        "C = mex{2, 1} = 0, B = mex{0, 2, 1} = 3 and A = mex{3, 0} = 1.",
    ),
    Puzzle(
        name="values-by-hand",
        form=NUMBERS,
        model=[0, 0, 1, 1, 2, 2, 3, 0, 0, 1],
        fault=_by_hand_fault,
        direction="A heap with no options has the value mex{} = 0. There are two such heaps.",
        approach="For heap n, look up g(n − 2), g(n − 3) and g(n − 5), where they exist.",
        skeleton="It starts 0, 0, 1, 1. Heap 4 reaches 2 and 1, with the values 1 and 0.",
        why="The values climb in pairs until heap 6 reaches 2, 1 and 0 and gets 3. Heap 7 reaches "
        "only the values 2, 2 and 1, so it is 0, and the pattern starts again.",
    ),
    Proof(
        name="remainder-values-proof",
        direction="Use induction on n, as we did for a Nim heap.",
        approach="The heap of 6 has the options 5, 4 and 3, with the remainders 1, 0 and 3. Which "
        "remainder is missing? Would that happen for any four numbers in a row?",
        skeleton="The heaps 0, 1 and 2 have the values … Now let n be 3 or more, and assume the "
        "claim for smaller heaps. The options are … Their values are all of 0, 1, 2, 3 except … "
        "So the mex is …",
        why="We use induction on n. The heaps 0, 1 and 2 have fewer than three options, so we do "
        "them first. Their values are mex{} = 0, mex{0} = 1 and mex{1, 0} = 2, as claimed.\n\n"
        "Now let n be 3 or more, with the remainder r, and assume the claim for all smaller "
        "heaps. The options are n − 1, n − 2 and n − 3, and their values are their remainders."
        "\n\nFour whole numbers in a row have the remainders 0, 1, 2 and 3, once each. So the "
        "three options have all of these values except r. Then r is missing and every smaller "
        "number is present, so the mex is r. ∎",
        points=(
            "I said what the induction is on, and what I assume about smaller heaps.",
            "I dealt with the heaps 0, 1 and 2, which have fewer than three options.",
            "I showed that no option has the remainder of n as its value.",
            "I showed that each smaller remainder is the value of some option.",
        ),
    ),
    Gaps(
        name="equal-values-proof",
        text="Let G and H be any two positions. The value of their sum G + H is the "
        "[mex|xor|product] of g(G) and g(H). The sum is P exactly when its value is [0|1], "
        "that is, when g(G) and g(H) are [different|equal|both 0]. Now let H be a Nim heap "
        "of n. Then G + H is P exactly when n = [0|g(G)|g(G) + 1].",
        gaps={
            "a": ("xor", "What does the theorem do with the values of the parts?"),
            "b": ("0", "Which value do P-positions have?"),
            "c": ("equal", "When is a ⊕ b = 0?"),
            "d": ("g(G)", "A Nim heap of n has the value n. Which n makes the two values equal?"),
        },
        direction="Use three facts from this lesson: about 0, about sums, and about Nim heaps.",
        approach="Turn “G + H is P” into an equation between numbers.",
        skeleton="G + H is P exactly when g(G + H) = ?, so when g(G) ? g(H) = ?",
        why="Model proof. The value of G + H is the xor of g(G) and g(H). The sum is P exactly "
        "when that is 0, and a xor is 0 exactly when the two numbers are equal. A Nim heap of n "
        "has the value n, so G beside it is P exactly when n = g(G). So every game has exactly "
        "one Nim twin, and the mex rule finds it.",
    ),
    Program(
        name="many-heaps",
        model=many_heaps,
        returns=TRUTH,
        truth=lambda heaps, moves: Subtraction(moves).first_wins(heaps),
        small=lambda: [*_small(), _NO_HEAPS],
        large=_large,
        allows=lambda *case: case == _NO_HEAPS or _allowed(*case),
        needs="1,000 heaps of 5,000 stones, with 10 moves",
        show=_working,
        misconceptions={
            "this xors the sizes, which is right only for Nim. Xor their Grundy values.": same_as(
                lambda heaps, moves: nim_sum(heaps) != 0
            ),
            "this combines wins and losses. Two winning heaps may or may not cancel: you need "
            "their Grundy values.": same_as(
                lambda heaps, moves: sum(map(bool, _values(heaps, moves))) % 2 == 1
            ),
            "this adds the values, or asks whether any heap wins. Xor them.": same_as(
                lambda heaps, moves: any(_values(heaps, moves))
            ),
            UNSORTED: same_as(_stops_early),
        },
        direction="Replace each heap by the Nim heap that it stands for.",
        approach="Make one table of values, up to the largest heap, and use it for all the heaps.",
        skeleton="""
def many_heaps(heaps, moves):
    top = max(heaps, default=0)  # the largest heap, or 0 if there is none
    g = []
    for n in range(top + 1):
        g.append(mex([...]))  # the values of the options of n
    return nim_sum([...]) != 0
""",
        why="One table serves every heap, since they all obey the same rules. The first player "
        "wins exactly when the xor of the values is not 0.",
    ),
    Puzzle(
        name="every-game",
        form=NUMBERS,
        model=(1, 1),
        fault=_misere_fault,
        show=_belief_shown,
        direction="The recipe is right for one heap. Try two small ones.",
        approach="It gives a heap of 1 the value 0, as if such a heap never mattered. Does it?",
        skeleton="Use only heaps of 1, and count who must take the last stone.",
        why="The smallest example is (1, 1). You take one stone and your opponent must take the "
        "last, so you win. Yet the values give 0 ⊕ 0 = 0. Here two losing games add up to a "
        "winning one, which the Sprague–Grundy theorem forbids. It holds under normal play only.",
    ),
    Program(
        name="many-heaps-move",
        model=many_heaps_move,
        returns=MOVE,
        truth=lambda heaps, moves: one_winning_move(Subtraction(moves), heaps),
        fault=lambda after, heaps, moves: heap_move_fault(Subtraction(moves), heaps, after),
        small=_small,
        large=_large,
        allows=_allowed,
        needs="1,000 heaps of 5,000 stones, with 10 moves",
        show=_working,
        direction="Find the value that a heap should have, and then a size that has that value.",
        approach="Heap i needs the value `g[size] ^ total`. Try each legal move on it.",
        skeleton="""
def many_heaps_move(heaps, moves):
    g = ...  # the table of values, up to the largest heap
    total = ...
    for i, size in enumerate(heaps):  # each index, with the heap at that index
        for move in moves:
            if move <= size and g[size - move] == ...:
                after = list(heaps)  # a copy
                after[i] = ...
                return after
    return None
""",
        why="`g[size] ^ total` is a value, not a size, so the options are searched for one that "
        "has it. When the total is 0, the wanted value is the heap's own, which no option has.",
    ),
]
