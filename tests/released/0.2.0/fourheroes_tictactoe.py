"""Tic-tac-toe. The cells are numbered from 1 to 9, row by row."""

import attrs

from fourheroes.core import Dice, Flow, Game, Rules, Seats
from fourheroes.events import Ending, Event, other_seat
from fourheroes.projections import Fold

LINES = [(1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)]
MARKS = {1: "X", 2: "O"}


class CellMarked(Event):
    seat: int
    cell: int


@attrs.define
class State:
    marks: dict[int, str] = attrs.Factory(dict)
    free: list[str] = attrs.Factory(lambda: list("123456789"))
    turn: int = 1


fold = Fold[State]()


@fold.on
def marked(state: State, event: CellMarked) -> None:
    state.marks[event.cell] = MARKS[event.seat]
    state.free.remove(str(event.cell))
    state.turn = other_seat(event.seat)


def legal(state: State) -> list[str]:
    return list(state.free)


def decide(state: State, command: str, dice: Dice) -> Flow:
    seat, marks, own = state.turn, state.marks, MARKS[state.turn]
    move = yield CellMarked(seat, int(command))
    if len(marks) >= 5:
        for first, second, third in LINES:
            if own == marks.get(first) == marks.get(second) == marks.get(third):
                yield Ending(seat, "three in a row", cause=move)
                return
    if not state.free:
        yield Ending(None, "the board is full", cause=move)


def show(state: State) -> list[str]:
    rows = [" ".join(state.marks.get(cell, str(cell)) for cell in row) for row in LINES[:3]]
    return [*rows, f"{MARKS[state.turn]} to move: type a number."]


GAME = Game[State](
    name="tictactoe",
    events=[CellMarked],
    initial=lambda opening: State(),
    fold=fold,
    rules=Rules(decide=decide),
    seats=Seats(count=2, to_move=lambda state: state.turn, legal=legal, show=show),
)
