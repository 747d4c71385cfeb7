"""What holds after every move of skirmish, whatever the kinds."""

from collections.abc import Sequence

from fourheroes.core.mortality import Actors, dead_actor
from fourheroes.events import Event
from fourheroes.events.skirmish import ShotFired, SoldierHealed, SoldierMoved
from fourheroes.projections.skirmish.state import State

_ACTORS: Actors = {SoldierMoved: ("soldier",), ShotFired: ("shooter", "target"), SoldierHealed: ("medic", "soldier")}


def health_is_between_one_and_max(state: State, _: Sequence[Event]) -> str | None:
    wrong = (soldier for soldier in state.soldiers if not 0 < soldier.health <= soldier.max_health)
    return next((f"{s.kind} {s.id} stands with {s.health} of {s.max_health}" for s in wrong), None)


def each_soldier_has_a_cell_of_its_own(state: State, _: Sequence[Event]) -> bool:
    return sum(state.on_board(*cell) for cell in state.cells()) == len(state.soldiers)


def the_dead_never_act(state: State, events: Sequence[Event]) -> str | None:
    return dead_actor(events, _ACTORS, state.by_id.__contains__)


def shots_hit_enemies_and_healing_helps_allies(state: State, events: Sequence[Event]) -> str | None:
    placed = state.opening.board.soldiers
    for event in events:
        if isinstance(event, ShotFired) and placed[event.shooter].player == placed[event.target].player:
            return f"soldier {event.shooter} shoots its own side"
        if isinstance(event, SoldierHealed) and (
            event.medic == event.soldier or placed[event.medic].player != placed[event.soldier].player
        ):
            return f"soldier {event.medic} heals itself or an enemy"
    return None


INVARIANTS = (
    health_is_between_one_and_max,
    each_soldier_has_a_cell_of_its_own,
    the_dead_never_act,
    shots_hit_enemies_and_healing_helps_allies,
)
