"""The invariants that hold after every step of a campaign, for any rule numbers."""

from collections.abc import Sequence

from fourheroes.core.games.mortality import Actors, dead_actor
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events import Event
from fourheroes.events.party import (
    ActionTaken,
    HitRolled,
    MemberRecovered,
    TurnStarted,
    UnitFell,
    UnitHealed,
    UnitShielded,
    UnitWaited,
    XpGained,
)
from fourheroes.projections.games.party.state import Character, State

_ACTORS: Actors = {
    TurnStarted: ("unit",),
    UnitWaited: ("unit",),
    ActionTaken: ("actor",),
    HitRolled: ("target",),
    UnitHealed: ("target",),
    UnitShielded: ("target",),
    XpGained: ("member",),
}


def nobody_fallen_acts(state: State, events: Sequence[Event]) -> str | None:
    return dead_actor(events, _ACTORS, lambda unit: state.unit(unit).standing)


def hp_is_never_above_max(state: State, _: Sequence[Event]) -> bool:
    return all(unit.hp <= unit.max_hp for unit in state.party + state.monsters)


def mana_is_never_negative(state: State, _: Sequence[Event]) -> bool:
    return all(unit.mana >= 0 for unit in state.party + state.monsters)


def melee_never_reaches_a_back_rank(state: State, events: Sequence[Event]) -> str | None:
    """Check that melee goes only from front rank to front rank, as the ranks were before the step."""
    fell = [event.unit for event in events if isinstance(event, UnitFell)]
    recovered = [event.member for event in events if isinstance(event, MemberRecovered)]

    def was_standing(unit: Character) -> bool:
        return unit.id in fell or (unit.standing and unit.id not in recovered)

    def was_in_front(unit: Character) -> bool:
        return unit.rank == min(ally.rank for ally in state.allies(unit) if was_standing(ally))

    for event in events:
        if isinstance(event, HitRolled):
            actor = state.unit(event.actor)
            target = state.unit(event.target)
            melee = actor.kind == "fighter" or (actor.kind == "ranger" and was_in_front(actor))
            if melee and not (was_in_front(actor) and was_in_front(target)):
                return f"{actor.name} strikes {target.name}"
    return None


def points_add_up(state: State, _: Sequence[Event]) -> str | None:
    tables = RuleTables(state.opening.numbers)
    for member in state.party:
        spent = tables.total_cost(member.kind, member.stats)
        if member.points < 0 or member.points + spent != tables.total_points(member.level):
            return f"{member.name} has {member.points} left on level {member.level}"
    return None


INVARIANTS = (
    nobody_fallen_acts,
    hp_is_never_above_max,
    mana_is_never_negative,
    melee_never_reaches_a_back_rank,
    points_add_up,
)
