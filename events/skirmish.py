"""The events of skirmish, and the rule numbers that its opening event holds."""

from collections.abc import Sequence

from fourheroes.events.base import Arrival, Death, Ending, Event, Opening, with_the_losers_name
from fourheroes.events.errors import FieldError
from fourheroes.events.schema.fields import Seat, Unit
from fourheroes.events.seats import player_name
from fourheroes.events.value import Value, within

LONGEST_SIDE = 10_000
MOST_SOLDIERS = 1_000
PLAYERS = (1, 2)
TURNS = ("alternate", "free")


class Kind(Value):
    """A kind of soldier.

    If `commands` names another kind, then all soldiers of that kind on the same side also act after this soldier has
    acted.
    """

    name: str
    symbol: str
    health: int = within(1, 1_000_000)
    action: str
    damage: int = within(0, 1_000_000, default=0)
    commands: str | None = None

    def __attrs_post_init__(self) -> None:
        if not (1 <= len(self.symbol) <= 2 and self.symbol.isascii() and self.symbol.isalnum()):
            raise FieldError("symbol", problem=f"is {self.symbol!r:.40}, expected one or two letters")


class Numbers(Value):
    """The rule numbers of skirmish. The match is a draw after `draw_after` moves without a death."""

    draw_after: int = within(1, 100_000)
    kinds: tuple[Kind, ...]


class Placement(Value):
    """A soldier in a board file. `at` holds its row and its column."""

    player: int = within(1, 2)
    kind: str
    at: tuple[int, ...]


class Board(Value):
    """The contents of a board file."""

    rows: int = within(1, LONGEST_SIDE)
    cols: int = within(1, LONGEST_SIDE)
    turns: str = "alternate"
    soldiers: tuple[Placement, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.turns.lower() not in TURNS:
            raise FieldError("turns", problem=f"is {self.turns!r:.40}, expected alternate or free")
        if len(self.soldiers) > MOST_SOLDIERS:
            raise FieldError("soldiers", problem=f"has {len(self.soldiers):,}, expected at most {MOST_SOLDIERS:,}")
        self._check_cells()
        if not self.free:
            self._check_both_players_have_soldiers()

    def _check_cells(self) -> None:
        taken_by: dict[tuple[int, ...], int] = {}
        for place, soldier in enumerate(self.soldiers):
            cell = soldier.at
            if not self._has_cell(cell):
                expected = f"[row, column] from [0, 0] to [{self.rows - 1}, {self.cols - 1}]"
                problem = f"{list(cell[:4])} is off the board, expected {expected}"
                raise FieldError("soldiers", place, "at", problem=problem)
            if cell in taken_by:
                problem = f"{list(cell)} is taken by entry {taken_by[cell] + 1}, expected one soldier a cell"
                raise FieldError("soldiers", place, "at", problem=problem)
            taken_by[cell] = place

    def _has_cell(self, cell: tuple[int, ...]) -> bool:
        if len(cell) != 2:
            return False
        row, col = cell
        return 0 <= row < self.rows and 0 <= col < self.cols

    def _check_both_players_have_soldiers(self) -> None:
        for player in PLAYERS:
            if not any(soldier.player == player for soldier in self.soldiers):
                raise FieldError("soldiers", problem=f"has none for player {player}, expected some on each side")

    @property
    def free(self) -> bool:
        return self.turns.lower() == "free"


class MatchStarted(Opening):
    """The match begins. This event holds the board and the kinds of soldier."""

    board: Board
    numbers: Numbers


class SoldierDeployed(Arrival):
    """A soldier is placed on the board, with full health."""

    soldier: Unit
    player: Seat
    kind: str
    symbol: str
    row: int
    col: int
    health: int

    def newcomer(self) -> tuple[int, str]:
        return self.soldier, self.name_among(())

    def name_among(self, players: Sequence[str]) -> str:
        owner = player_name(players[self.player - 1]) if self.player <= len(players) else ""
        return f"{self.kind} {self.soldier} ({owner or f'P{self.player}'})"


class TurnStarted(Event):
    """A player's turn begins. This event does not occur on a board with free turns."""

    player: Seat


class TurnPassed(Event):
    """A player has no legal move, so the turn passes."""

    player: Seat


class SoldierMoved(Event):
    """A soldier moves to the cell at `row` and `col`."""

    soldier: Unit
    direction: str
    row: int
    col: int


class OrderGiven(Event):
    """A commander orders one of its soldiers to act."""

    commander: Unit
    soldier: Unit


class ShotFired(Event):
    """A soldier shoots an enemy, which stands at `row` and `col` and is left with `health`.

    `aim` says how the target was chosen, and is "nearest" or "strongest".
    """

    shooter: Unit
    target: Unit
    row: int
    col: int
    aim: str
    damage: int
    health: int


class SoldierHealed(Event):
    """A wounded soldier regains `amount` of health, and now has `health`."""

    medic: Unit
    soldier: Unit
    amount: int
    health: int


class SoldierDied(Death):
    """A soldier dies and leaves the board."""

    soldier: Unit
    killer: Unit


class MatchEnded(Ending):
    """The match is over. Either a player has won, or it is a draw."""

    def reason_among(self, players: Sequence[str]) -> str:
        return with_the_losers_name(self, players)
