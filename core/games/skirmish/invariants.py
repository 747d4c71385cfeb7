"""The invariants that hold after every move of skirmish, for any kinds of soldier."""

from collections.abc import Sequence

from fourheroes.core.games.mortality import Actors, dead_actor
from fourheroes.events import Event
from fourheroes.events.skirmish import ShotFired, SoldierHealed, SoldierMoved
from fourheroes.projections.games.skirmish.state import State

_ACTORS: Actors = {SoldierMoved: ("soldier",), ShotFired: ("shooter", "target"), SoldierHealed: ("medic", "soldier")}


def health_is_between_one_and_max(state: State, _: Sequence[Event]) -> str | None:
    for soldier in state.soldiers:
        if not 0 < soldier.health <= soldier.max_health:
            return f"{soldier.kind} {soldier.id} stands with {soldier.health} of {soldier.max_health}"
    return None


def each_soldier_has_a_cell_of_its_own(state: State, _: Sequence[Event]) -> bool:
    cells = state.cells()
    return len(cells) == len(state.soldiers) and all(state.on_board(row, col) for row, col in cells)


def the_dead_never_act(state: State, events: Sequence[Event]) -> str | None:
    return dead_actor(events, _ACTORS, lambda soldier: soldier in state.by_id)


def shots_hit_enemies_and_healing_helps_allies(state: State, events: Sequence[Event]) -> str | None:
    # The opening lists the dead too, which the state does not.
    placements = state.opening.board.soldiers

    def are_allies(first: int, second: int) -> bool:
        return placements[first].player == placements[second].player

    for event in events:
        if isinstance(event, ShotFired) and are_allies(event.shooter, event.target):
            return f"soldier {event.shooter} shoots its own side"
        if isinstance(event, SoldierHealed):
            heals_itself = event.medic == event.soldier
            if heals_itself or not are_allies(event.medic, event.soldier):
                return f"soldier {event.medic} heals itself or an enemy"
    return None


INVARIANTS = (
    health_is_between_one_and_max,
    each_soldier_has_a_cell_of_its_own,
    the_dead_never_act,
    shots_hit_enemies_and_healing_helps_allies,
)
