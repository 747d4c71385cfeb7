"""The effects of moves on the soldiers, both for moves that were played and for previews."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fourheroes.core import Dice, SearchPosition
from fourheroes.core.games.skirmish import GAME
from fourheroes.core.games.skirmish.rules import Move, legal_moves
from fourheroes.events import Ending, Event, Step
from fourheroes.events.skirmish import ShotFired, SoldierHealed, SoldierMoved
from fourheroes.projections import Projection
from fourheroes.projections.games.skirmish.state import Cell, Soldier, State


class Wound(NamedTuple):
    """The total of all shots at one soldier. `health` is what it has afterwards, and is never below 0."""

    cell: Cell
    damage: int
    health: int


class Outcome(NamedTuple):
    """The effects of some events: the soldiers shot and healed, by id, and the match's ending, if any."""

    wounds: dict[int, Wound]
    healed: dict[int, int]
    ending: Ending | None

    @classmethod
    def of(cls, events: Iterable[Event]) -> "Outcome":
        wounds: dict[int, Wound] = {}
        healed: dict[int, int] = {}
        ending = None
        for event in events:
            if isinstance(event, ShotFired):
                cell = (event.row, event.col)
                before = wounds.get(event.target, Wound(cell, 0, 0))
                wounds[event.target] = Wound(cell, before.damage + event.damage, max(0, event.health))
            elif isinstance(event, SoldierHealed):
                healed[event.soldier] = healed.get(event.soldier, 0) + event.amount
            elif isinstance(event, Ending):
                ending = event
        return cls(wounds, healed, ending)


TOTALS = Projection[Counter[tuple[int, str]]](Counter)
"""The totals of each side for the whole match."""


@TOTALS.on
def _add_up(totals: Counter[tuple[int, str]], step: Step, state: State) -> None:
    for moved in (event for event in step.events if isinstance(event, SoldierMoved)):
        player, outcome = state.opening.board.soldiers[moved.soldier].player, Outcome.of(step.events)
        totals[player, "moves"] += 1
        totals[player, "damage"] += sum(wound.damage for wound in outcome.wounds.values())
        totals[player, "kills"] += sum(wound.health == 0 for wound in outcome.wounds.values())
        totals[player, "healed"] += sum(outcome.healed.values())


class Option(NamedTuple):
    """A legal move, and what it would do."""

    move: Move
    outcome: Outcome


def options_of(view: State, soldier: Soldier) -> dict[str, Option]:
    """Play each of a soldier's legal moves by the rules, on a copy of the view, and return them by direction."""
    # Skirmish is deterministic, so any dice give the true outcome.
    dice = Dice("preview")
    options = {}
    for move in legal_moves(view, view.turn):
        if move.soldier == soldier.id:
            events = SearchPosition.imagine(GAME, view, dice).play(str(move), dice)
            options[move.direction] = Option(move, Outcome.of(events))
    return options
