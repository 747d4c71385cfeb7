"""The encoding of skirmish. An action is a cell and a direction. An observation has several numbers for each cell."""

from fourheroes.core import InputError
from fourheroes.core.games.skirmish.rules import DIRECTIONS
from fourheroes.events.skirmish import MatchStarted
from fourheroes.projections.games.skirmish.state import State
from fourheroes.tools.rl.encoding import Encoding

MOST_CELLS = 10_000


def actions(opening: MatchStarted) -> list[str]:
    board = opening.board
    if board.free:
        raise InputError('a match with free turns never ends, expected turns = "alternate"')
    if board.rows * board.cols > MOST_CELLS:
        raise InputError(f"the board has {board.rows * board.cols:,} cells, expected at most {MOST_CELLS:,} to learn")
    return [f"{row} {col} {way}" for row in range(board.rows) for col in range(board.cols) for way in DIRECTIONS]


def shape(opening: MatchStarted) -> tuple[int, int, int]:
    return opening.board.rows, opening.board.cols, 2 * len(opening.numbers.kinds) + 2


def observe(view: State, seat: int) -> list[float]:
    """Describe each cell, row by row.

    A cell has a number for each kind of own soldier, then for each kind of enemy: its remaining fraction of health.
    The last two are the same in all cells: whether the seat is to move, and how near the match is to a draw.
    """
    rules = view.opening.numbers
    kinds = [kind.name for kind in rules.kinds]
    empty_cell = [0.0] * (2 * len(kinds)) + [view.turn == seat, view.quiet / rules.draw_after]
    numbers = empty_cell * (view.rows * view.cols)
    for soldier in view.soldiers:
        cell = soldier.row * view.cols + soldier.col
        place = kinds.index(soldier.kind)
        if soldier.player != seat:
            place += len(kinds)
        numbers[cell * len(empty_cell) + place] = soldier.health / soldier.max_health
    return numbers


ENCODING = Encoding[State](actions=actions, shape=shape, observe=observe)
