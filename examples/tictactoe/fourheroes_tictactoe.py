"""Tic-tac-toe. The cells are numbered from 1 to 9, row by row."""

import attrs

from fourheroes.core import Dice, Flow, Game, Rules, Seats
from fourheroes.events import Ending, Event, other_seat
from fourheroes.projections import Choice, Click, Fold, Phrases, Piece, Scene, Story, grid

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


def scene(state: State, events: object) -> Scene:
    tokens = {"X": Piece("square", tone="blue", text="X"), "O": Piece("circle", tone="red", text="O")}
    pieces = {cell: tokens[mark] for cell, mark in state.marks.items()}
    rows = [[pieces.get(cell, Piece("caption", tone="grey", text=str(cell))) for cell in row] for row in LINES[:3]]
    return grid(rows, f"{MARKS[state.turn]} to move")


def clicks(state: State, legal: object, has_script: bool) -> list[Choice]:
    boxes = {str(place + 1): (place % 3, place // 3, 1, 1) for place in range(9)}
    return [Choice(cell, [Click(cell, box=boxes[cell])]) for cell in state.free]


PHRASES: Phrases = {CellMarked: "Player {seat} marks cell {cell}"}

GAME = Game[State](
    name="tictactoe",
    summary="Take turns to mark a cell. Three in a row win.",
    events=[CellMarked],
    initial=lambda opening: State(),
    fold=fold,
    rules=Rules(decide=decide),
    seats=Seats(count=2, to_move=lambda state: state.turn, legal=lambda state: list(state.free)),
    story=Story(narration=PHRASES, scene=scene, clicks=clicks),
)
