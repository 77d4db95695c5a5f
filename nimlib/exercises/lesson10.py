"""More dimensions."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product
from math import prod
from random import Random

from nimlib import Nim, TurningCorners, nim_product, nim_sum
from nimlib.checking.forms import NUMBER, NUMBERS, pair
from nimlib.checking.program import Program, same_as
from nimlib.checking.puzzles import Gaps, Puzzle, refutes
from nimlib.exercises.cases import heap_move_fault, picture
from nimlib.games.coins import Point
from nimlib.validation import brief
from nimlib.views.figure import Figure, number, remark, stack

Heads = tuple[Point, ...]
CORNERS = TurningCorners()


def corners_value(heads: list[tuple[int, ...]]) -> int:
    total = 0
    for head in heads:
        value = 1
        for coordinate in head:
            value = nim_product(value, coordinate)
        total ^= value
    return total


def nim_inverse(a: int) -> int:
    result, square = 1, a
    for _ in range(63):  # 2**64 - 2 is 2 + 4 + ... + 2**63
        square = nim_product(square, square)
        result = nim_product(result, square)
    return result


def _inverse_fault(answer: int, a: int) -> str | None:
    if answer >> 64:
        return "The inverse is below 2⁶⁴, like a itself."
    result = nim_product(a, answer)
    return None if result == 1 else f"The nim product of the two is {number(result)}, not 1."


def _by_hand_fault(answer: int) -> str | None:
    if answer == nim_product(6, 12):
        return None
    if answer >= 16:
        return "By fact 1, the product is below 16. Add with ⊕, not with +."
    return "Write 6 as 4 ⊕ 2 and 12 as 4 ⊗ 3, and use 4 ⊗ 4 = 6 and 2 ⊗ 3 = 1."


def _powers_fault(factors: tuple[int, int]) -> str | None:
    a, b = factors
    if a == b or any(n.bit_count() != 1 or not 16 <= n < 2**64 for n in factors):
        return "Give two different powers of two, each at least 16 and below 2⁶⁴."
    return refutes(number(a * b), number(nim_product(a, b)))


def _few_heads() -> list[tuple[Heads]]:
    squares = sorted(product(range(5), repeat=2), key=lambda square: (not all(square), max(square)))
    cubes = product(range(1, 4), repeat=3)
    return [((),), *(((head,),) for head in (*squares, *cubes))] + [
        (heads,) for heads in combinations(squares[:9], 2)
    ]


def _many_heads(random: Random) -> Iterator[tuple[Heads]]:
    for bits, dimensions in product((3, 4, 6, 8, 16, 32, 64), (1, 2, 3, 4, 5)):
        heads = {tuple(random.getrandbits(bits) for _ in range(dimensions)) for _ in range(bits)}
        yield (tuple(random.sample(sorted(heads), len(heads))),)
    yield (((2**64 - 1,) * 5, (0, 2**63, 1, 2, 3)),)


def _are_heads(heads: Heads) -> bool:
    dimensions = {len(head) for head in heads}
    fits = len(set(heads)) == len(heads) <= 64 and all(n < 2**64 for head in heads for n in head)
    return fits and len(dimensions) <= 1 and dimensions <= {1, 2, 3, 4, 5}


def _large_nimbers(random: Random) -> Iterator[tuple[int]]:
    for bits in range(6, 65):
        yield (random.randrange(2 ** (bits - 1), 2**bits),)
        if bits % 8 == 0:
            yield from ((2**bits - 1,), (2 ** (bits // 2),))


def _powers_explained(factors: tuple[int, int]) -> str:
    a, b = factors
    shared = (a.bit_length() - 1) & (b.bit_length() - 1)
    return (
        f"{a} ⊗ {b} = {nim_product(a, b)}, not {a * b}. Every power of two is a product of Fermat "
        f"powers, and these two share {2 ** (shared & -shared)}. Powers of two multiply as usual "
        "only if they share none."
    )


def _products(heads: Heads) -> Figure:
    lines = [
        remark(f"The head at {brief(head)} is worth {' ⊗ '.join(map(number, head))} = {number(g)}.")
        for head, g in zip(heads[:4], CORNERS.part_values(heads))
    ]
    return stack(picture(CORNERS, heads), *lines)


EXERCISES = [
    Puzzle(
        name="rook-by-hand",
        form=NUMBERS,
        model=(2, 5, 6, 1),
        fault=lambda after: heap_move_fault(Nim(), (2, 5, 6, 9), after),
        direction="You do not need to picture four dimensions.",
        approach="The coordinates are four Nim heaps.",
        skeleton="Their nim-sum is 8, and only one of them has a 1 in column 8.",
        why="The nim-sum of the coordinates is 8, so the 9 must become 9 ⊕ 8 = 1.",
    ),
    Puzzle(
        name="product-by-hand",
        form=NUMBER,
        model=9,
        fault=_by_hand_fault,
        direction="Split each factor at the Fermat power 4.",
        approach="6 = 4 ⊕ 2 and 12 = 3 ⊗ 4. Multiply out as in school algebra.",
        skeleton="(4 ⊕ 2) ⊗ 4 ⊗ 3 = (6 ⊕ 8) ⊗ 3. Now 14 = (3 ⊗ 4) ⊕ 2, and 3 ⊗ 3 = 2.",
        why="6 ⊗ 4 = (4 ⊗ 4) ⊕ (2 ⊗ 4) = 6 ⊕ 8 = 14 = (3 ⊗ 4) ⊕ 2. Times 3, that is "
        "(2 ⊗ 4) ⊕ 1 = 9.",
    ),
    Puzzle(
        name="powers-of-two",
        form=pair("a pair of whole numbers, such as `(16, 256)`", NUMBER, NUMBER),
        model=(16, 32),
        fault=_powers_fault,
        explain=_powers_explained,
        direction="The rule about ordinary products speaks of Fermat powers only.",
        approach="Every power of two is a product of Fermat powers. Let your two share one.",
        skeleton="32 = 2 ⊗ 16. What happens when that meets another 16?",
        why="Powers of two multiply as usual only if they share no Fermat power. But 16 ⊗ 32 = "
        "16 ⊗ 16 ⊗ 2 = 24 ⊗ 2 = 44, far below 512.",
    ),
    Program(
        name="corners-value",
        model=corners_value,
        returns=NUMBER,
        truth=CORNERS.grundy,
        small=_few_heads,
        large=_many_heads,
        allows=_are_heads,
        needs="64 heads in 5 dimensions, with coordinates below 2⁶⁴",
        show=_products,
        misconceptions={
            "this multiplies in the ordinary way. Use `nim_product`.": same_as(
                lambda heads: nim_sum(map(prod, heads))
            ),
            "this xors the coordinates, which is right for the rook. Here they multiply.": same_as(
                lambda heads: nim_sum(map(nim_sum, heads))
            ),
            "the heads' values are added in the ordinary way. Xor them.": same_as(
                lambda heads: sum(reduce(nim_product, head) for head in heads)
            ),
        },
        direction="There are two operations: one within a head, and one between heads.",
        approach="Nim-multiply the coordinates of each head, starting from 1. Xor the results.",
        skeleton="""
def corners_value(heads):
    total = 0
    for head in heads:
        value = 1
        for coordinate in head:
            value = ...
        total = ...
    return total
""",
        why="A lone head is worth the nim product of its coordinates, and a position is the sum "
        "of its heads. A head with a coordinate 0 cannot be played, and is rightly worth 0.",
    ),
    Gaps(
        name="no-zero-proof",
        text="Let a and b both be above 0. From a lone head at (a, b), make the move with a′ = "
        "b′ = [0|1]. So the position has at least one [option|coordinate] that is worth 0. "
        "Its own value is a [mex|xor] of values that include this 0, and therefore is not "
        "0. So a ⊗ b ≠ 0, and the [first|second] player wins.",
        gaps={
            "a": ("0", "Which a′ and b′ are surely below a and b, and make the products vanish?"),
            "b": ("option", "The mex is taken over the values of these."),
            "c": ("mex", "How is a ⊗ b obtained from the values of the options?"),
            "d": ("first", "The value is not 0. Who wins?"),
        },
        direction="Think of the game. Can you clear a lone head off the board in one move?",
        approach="Choose the rectangle whose other three corners lie on the edges of the board.",
        skeleton="With a′ = b′ = 0, the value is (0 ⊗ b) ⊕ (a ⊗ 0) ⊕ (0 ⊗ 0).",
        why="Model proof. As a and b are not 0, we may choose a′ = b′ = 0. The three new heads lie "
        "on the edges, so this option has the value 0. The mex of a set that holds 0 is not 0, so "
        "a ⊗ b ≠ 0: a lone head off the edges is a win for the first player.",
    ),
    Program(
        name="nim-inverse",
        model=nim_inverse,
        returns=NUMBER,
        truth=nim_inverse,
        fault=_inverse_fault,
        small=lambda: [(a,) for a in range(1, 32)],
        large=_large_nimbers,
        allows=lambda a: 0 < a < 2**64,
        needs="a below 2⁶⁴",
        direction="In a field of q elements, a to the power q − 1 is 1, for every a but 0.",
        approach="So raise a to the power 2⁶⁴ − 2, by repeated squaring with `nim_product`.",
        skeleton="""
def nim_inverse(a):
    result, exponent = 1, 2**64 - 2
    while exponent:
        if exponent % 2:
            result = ...
        a = ...
        exponent //= 2
    return result
""",
        why="The nimbers below 2⁶⁴ are a field, so a times its own power 2⁶⁴ − 2 is 1. That "
        "exponent is 2 + 4 + … + 2⁶³, so the answer is the product of 63 successive squares.",
    ),
]
