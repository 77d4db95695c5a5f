"""The registry of boards: which one draws which game."""

from collections.abc import Callable, Sequence
from typing import Any

from nimlib.games.coins import CoinGame, Ruler, TurningCorners
from nimlib.games.compound import PartizanSum, Sum
from nimlib.games.domineering import Domineering
from nimlib.games.graph import GraphGame
from nimlib.games.hackenbush import Hackenbush
from nimlib.games.heaps import CuttingGame
from nimlib.games.impartial import ImpartialGame
from nimlib.games.match import checked_move
from nimlib.games.memory import question
from nimlib.games.octal import BreakingGame
from nimlib.games.sides import SIDES, PartizanPosition, Turn
from nimlib.games.staircase import Staircase
from nimlib.games.theorems import as_proved
from nimlib.games.wythoff import Wythoff
from nimlib.validation import brief, one_of
from nimlib.views.boards.base import Board, Scene
from nimlib.views.boards.chomp import ChompBoard
from nimlib.views.boards.coins import CoinBoard, CornerBoard, RulerBoard
from nimlib.views.boards.compound import SumBoard
from nimlib.views.boards.dominoes import DominoBoard
from nimlib.views.boards.graph import GraphBoard
from nimlib.views.boards.heaps import HeapBoard, PowersBoard
from nimlib.views.boards.pieces import QueenBoard, RookBoard
from nimlib.views.boards.pins import PinBoard
from nimlib.views.boards.plants import PlantBoard
from nimlib.views.boards.stairs import StairBoard
from nimlib.views.figure import Figure

Choice = str | type[Board] | Sequence[Any] | None
_BOARDS: dict[Any, tuple[type[Board], Callable[[Any], bool]]] = {}


def register_board(
    game: type | str, board: str | type[Board], when: Callable[[Any], bool] = lambda game: True
) -> None:
    """Draw a class of games, and its subclasses, on this board; or give the board a name.

    `board` is a subclass of `Board`, or the name of one. `when(game)` may decline a game.
    """
    if not isinstance(game, type | str):
        raise ValueError(f"Expected a class of games, with no brackets, not {brief(game)}.")
    _BOARDS[game] = _kind(board), when


def _kind(board: Any) -> type[Board]:
    if isinstance(board, type) and issubclass(board, Board):
        return board
    names = [name for name in _BOARDS if isinstance(name, str)]
    return _BOARDS[one_of(board, names, "The board")][0]


register_board("list", Board)
register_board("powers", PowersBoard)
register_board("rook", RookBoard)
register_board("queen", QueenBoard)
register_board("chomp", ChompBoard)
register_board(ImpartialGame, Board)
register_board(PartizanPosition, Board)
register_board(CuttingGame, HeapBoard, when=HeapBoard.fits)
# These draw one set of rules. A subclass that changes them falls back on the list of moves.
register_board(BreakingGame, PinBoard, when=as_proved)
register_board(Wythoff, QueenBoard, when=as_proved)
register_board(Staircase, StairBoard, when=as_proved)
register_board(CoinGame, CoinBoard, when=as_proved)
register_board(Ruler, RulerBoard, when=as_proved)
register_board(TurningCorners, CornerBoard, when=as_proved)
register_board(GraphGame, GraphBoard, when=as_proved)
register_board(Hackenbush, PlantBoard, when=as_proved)
register_board(Domineering, DominoBoard, when=as_proved)
register_board(Sum, SumBoard, when=as_proved)
register_board(PartizanSum, SumBoard, when=as_proved)


def require_game(game: Any) -> ImpartialGame:
    if not isinstance(game, ImpartialGame):
        advice = f" Call it first: {game.__name__}()." if isinstance(game, type) else ""
        raise ValueError(f"Expected a game such as Nim(), not {brief(game)}.{advice}")
    return game


def own_board(game: Any) -> Board:
    entries = (_BOARDS[family] for family in type(game).__mro__ if family in _BOARDS)
    board = next(kind for kind, when in entries if when(game))(game)
    if isinstance(board, SumBoard):
        board.seat(list(map(own_board, game.games if isinstance(game, Sum) else game.parts)))
    return board


@question("Setting up the board")
def set_up(game: Any, position: Any, choice: Choice = None) -> tuple[Board, Any]:
    """The board, and the position in its game's form. A partizan position is its own game."""
    if isinstance(game, PartizanPosition):
        if position is not None:
            raise ValueError(f"{type(game).__name__} is its own position: give no other.")
        board, position = _sided_board(game, choice), Turn(game, "Left")
    else:
        require_game(game)
        if position is None:
            raise ValueError(f"Give a position as well as the game {game}.")
        position = game.normalize(position)
        if isinstance(game, Sum) and choice != "list" and not isinstance(choice, type):
            board = _sum_board(game, position, choice)
        else:
            board = own_board(game) if choice is None else _kind(choice)(game)
        if isinstance(board, CornerBoard) and position and len(position[0]) not in (2, 3):
            board = Board(game)
    board.check(position)
    return board, position


def _sided_board(game: PartizanPosition, choice: Choice) -> Board:
    if choice == "list" or isinstance(choice, type):
        return _kind(choice)(game)
    board = own_board(game)
    if isinstance(board, SumBoard) and isinstance(game, PartizanSum):
        board.seat(list(map(_sided_board, game.parts, _one_each(choice, len(game.parts)))))
    elif choice is not None:
        raise ValueError(
            f'The board of {type(game).__name__} may be a subclass of Board, or "list"; '
            f"not {brief(choice)}."
        )
    return board


def _one_each(choice: Any, games: int) -> Sequence[Any]:
    choices = [None] * games if choice is None else choice
    if not isinstance(choices, tuple | list) or len(choices) != games:
        raise ValueError(
            f"For a sum, list a board for each game, {games} in all, with None for a "
            f"game's usual board; not {brief(choice)}."
        )
    return choices


def _sum_board(game: Sum, position: Any, choice: Any) -> Board:
    choices, board = _one_each(choice, len(game.games)), own_board(game)
    if isinstance(board, SumBoard):
        board.seat([set_up(*part)[0] for part in zip(game.games, position, choices)])
    elif choice is not None:
        raise ValueError(f"{game} has moves or a board of its own, so its parts have no boards.")
    return board


@question("Drawing the board")
def draw(
    game: Any,
    position: Any = None,
    board: Choice = None,
    analysis: bool = False,
    after: Any = None,
) -> Figure:
    """A still picture of a position, or of the move from it to the position `after`.

    `analysis` marks the losing squares of a chess board, and gives the values of a sum's parts.
    """
    chosen, position = set_up(game, position, board)
    history = (position,) if after is None else _move(chosen.game, position, after)
    return chosen.draw(Scene(history, analysis=analysis))


def _move(game: ImpartialGame, position: Any, after: Any) -> tuple[Any, Any]:
    if not isinstance(position, Turn):
        return position, checked_move(game, position, after)
    for turn in (Turn(position.position, side) for side in SIDES):
        if after in turn.position.options(turn.side):
            return turn, turn.to(after)
    raise ValueError(f"No single move leads from {brief(position.position)} to {brief(after)}.")
