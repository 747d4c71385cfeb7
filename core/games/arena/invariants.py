"""The invariants that hold after every step of arena, for any rule numbers."""

from collections.abc import Sequence

from fourheroes.core.games.arena.angels import behaviours_by_angel
from fourheroes.core.games.mortality import Actors, dead_actor
from fourheroes.events import Event
from fourheroes.events.arena import (
    AbilityHit,
    AngelVisited,
    EffectTicked,
    FightStarted,
    HeroDied,
    HeroMoved,
    HeroRevived,
    MoveBlocked,
    StrategyChosen,
    XpGained,
)
from fourheroes.projections.games.arena.state import State

_ACTORS: Actors = {
    HeroMoved: ("hero",),
    MoveBlocked: ("hero",),
    StrategyChosen: ("hero",),
    EffectTicked: ("hero",),
    HeroDied: ("hero",),
    FightStarted: ("first", "second"),
    AbilityHit: ("attacker", "victim"),
}


def hp_is_never_above_max(state: State, _: Sequence[Event]) -> str | None:
    for hero in state.heroes:
        if hero.hp > hero.max_hp:
            return f"{hero.name} has {hero.hp} of {hero.max_hp} HP"
    return None


def only_the_living_have_hp(state: State, _: Sequence[Event]) -> str | None:
    for hero in state.heroes:
        if hero.alive != (hero.hp > 0):
            return f"{hero.name} has {hero.hp} HP, alive={hero.alive}"
    return None


def the_dead_never_act(state: State, events: Sequence[Event]) -> str | None:
    """Check that no dead hero acts. This also ensures that a fight's hits come before its deaths."""
    return dead_actor(events, _ACTORS, lambda hero: state.heroes[hero].alive)


def only_a_spawner_revives(state: State, events: Sequence[Event]) -> str | None:
    for event in events:
        if type(event) is HeroRevived:
            visit = events[max(0, (event.cause or 0) - events[0].seq)]
            if not (isinstance(visit, AngelVisited) and visit.hero == event.hero and _visits_the_dead(state, visit)):
                return f"{state.heroes[event.hero].name} revives without one"
    return None


def _visits_the_dead(state: State, visit: AngelVisited) -> bool:
    """Tell whether an angel is a Spawner, or a variant's angel like it."""
    return bool(behaviours_by_angel(state)[visit.angel].traits["visits_the_dead"])


def xp_never_falls(state: State, events: Sequence[Event]) -> str | None:
    for event in events:
        if type(event) is XpGained and event.amount < 0:
            return f"{state.heroes[event.hero].name} gains {event.amount}"
    return None


def level_agrees_with_xp(state: State, _: Sequence[Event]) -> str | None:
    experience = state.opening.numbers.experience
    first, each = experience.first_level, experience.per_level
    for hero in state.heroes:
        level = 0 if hero.xp < first else (hero.xp - first) // each + 1
        if hero.level != level:
            return f"{hero.name} is on level {hero.level} with {hero.xp} XP"
    return None


def heroes_stay_on_the_map(state: State, _: Sequence[Event]) -> str | None:
    rows, cols = len(state.terrain), len(state.terrain[0])
    for hero in state.heroes:
        if not (0 <= hero.row < rows and 0 <= hero.col < cols):
            return f"{hero.name} is at {hero.row} {hero.col}"
    return None


INVARIANTS = (
    hp_is_never_above_max,
    only_the_living_have_hp,
    the_dead_never_act,
    only_a_spawner_revives,
    xp_never_falls,
    level_agrees_with_xp,
    heroes_stay_on_the_map,
)
