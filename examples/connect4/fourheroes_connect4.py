"""Connect Four: drop a disc into one of seven columns. The first player with four in a line wins."""

from collections.abc import Iterator, Sequence

import attrs

from fourheroes.core import Dice, Flow, Game, Rules, Seats
from fourheroes.events import Ending, Event, other_seat, seat_name
from fourheroes.projections import Choice, Click, Fold, Phrases, Piece, Scene, Story, grid

ROWS, COLUMNS, LINE = 6, 7, 4
TONES = {1: "red", 2: "yellow"}


class DiscDropped(Event):
    seat: int
    column: int


@attrs.define
class State:
    players: tuple[str, ...]
    columns: list[tuple[int, ...]] = attrs.Factory(lambda: [()] * COLUMNS)
    """The seats whose discs are in each column, from the bottom."""

    turn: int = 1


fold = Fold[State]()


@fold.on
def dropped(state: State, event: DiscDropped) -> None:
    state.columns[event.column - 1] += (event.seat,)
    state.turn = other_seat(event.seat)


def legal(state: State) -> list[str]:
    return [str(number) for number, discs in enumerate(state.columns, 1) if len(discs) < ROWS]


def owner(state: State, x: int, y: int) -> int | None:
    """Return the seat whose disc is in a cell. Both numbers count from 0, and `y` from the bottom."""
    return state.columns[x][y] if 0 <= x < COLUMNS and 0 <= y < len(state.columns[x]) else None


def has_line_through_the_top_disc(state: State, x: int) -> bool:
    y, seat = len(state.columns[x]) - 1, state.columns[x][-1]
    for right, up in (1, 0), (0, 1), (1, 1), (1, -1):
        length = 1
        for sign in 1, -1:
            distance = sign
            while owner(state, x + distance * right, y + distance * up) == seat:
                length, distance = length + 1, distance + sign
        if length >= LINE:
            return True
    return False


def decide(state: State, command: str, dice: Dice) -> Flow:
    seat = state.turn
    drop = yield DiscDropped(seat, int(command))
    if has_line_through_the_top_disc(state, int(command) - 1):
        yield Ending(seat, "four in a line", cause=drop)
    elif not legal(state):
        yield Ending(None, "the board is full", cause=drop)


def scene(state: State, events: Sequence[Event]) -> Scene:
    discs = {seat: Piece("circle", tone=tone) for seat, tone in TONES.items()}
    rows = [[discs.get(owner(state, x, y) or 0) for x in range(COLUMNS)] for y in reversed(range(ROWS))]
    legend = {seat_name(state.players, seat): disc for seat, disc in discs.items()}
    caption = "" if isinstance(events[-1], Ending) else f"{TONES[state.turn].capitalize()} to move"
    return grid(rows, caption, tone="blue", column_labels="1234567", legend=legend)


def clicks(state: State, legal: Sequence[str], has_script: bool) -> Iterator[Choice]:
    for column in legal:
        yield Choice(column, [Click(column, box=(int(column) - 1, 0, 1, ROWS))])


FEED: Phrases = {
    DiscDropped: "Player {seat} drops a disc into column {column}",
    Ending: lambda event, names: f"{names.player(event.winner)} wins" if event.winner else "It is a draw",
}

GAME = Game[State](
    name="connect4",
    summary="Drop discs into the columns. Four of yours in a row, a column or a diagonal win.",
    events=[DiscDropped],
    initial=lambda opening: State(opening.players),
    fold=fold,
    rules=Rules(decide=decide),
    seats=Seats(count=2, to_move=lambda state: state.turn, legal=legal),
    story=Story(feed=lambda opening: FEED, narration=FEED, scene=scene, clicks=clicks, step_name="move"),
)
