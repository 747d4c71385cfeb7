"""Arena's state and its fold."""

import attrs

from fourheroes.events import Event
from fourheroes.events.arena import (
    AbilityHit,
    EffectApplied,
    EffectTicked,
    FightStarted,
    HeroDied,
    HeroJoined,
    HeroMoved,
    HeroRevived,
    HpChanged,
    LevelGained,
    MatchStarted,
    ModifiersChanged,
    RoundStarted,
    StrategyChosen,
    XpGained,
)


@attrs.define
class Effect:
    name: str
    damage: int
    rounds: int
    holds: bool
    seq: int = attrs.field(repr=False)


@attrs.define
class Hero:
    id: int
    kind: str
    row: int
    col: int
    hp: int
    max_hp: int
    modifiers: tuple[str, ...]
    alive: bool = True
    level: int = 0
    xp: int = 0
    fights: int = 0
    effect: Effect | None = None

    @property
    def name(self) -> str:
        return f"{self.kind} {self.id}"


@attrs.define
class State:
    opening: MatchStarted = attrs.field(repr=False)
    terrain: tuple[str, ...]
    rounds: int
    round: int = 0
    heroes: list[Hero] = attrs.Factory(list)

    def on_map(self, row: int, col: int) -> bool:
        return 0 <= row < len(self.terrain) and 0 <= col < len(self.terrain[0])


def initial(opening: MatchStarted) -> State:
    return State(opening, opening.terrain, opening.rounds)


def fold(state: State, event: Event) -> None:
    heroes = state.heroes
    match event:
        case HeroMoved():
            hero = heroes[event.hero]
            hero.row, hero.col = event.row, event.col
        case ModifiersChanged():
            heroes[event.hero].modifiers = event.modifiers
        case AbilityHit():
            heroes[event.victim].hp = event.hp
        case HpChanged() | StrategyChosen():
            heroes[event.hero].hp = event.hp
        case EffectTicked():
            hero = heroes[event.hero]
            hero.hp = event.hp
            if hero.effect and event.rounds_left:
                hero.effect.rounds = event.rounds_left
            else:
                hero.effect = None
        case EffectApplied():
            heroes[event.hero].effect = Effect(
                event.effect, event.damage, event.rounds, event.holds, event.seq
            )
        case XpGained():
            heroes[event.hero].xp = event.xp
        case FightStarted():
            heroes[event.first].fights += 1
            heroes[event.second].fights += 1
        case LevelGained():
            hero = heroes[event.hero]
            hero.level, hero.max_hp, hero.hp = event.level, event.max_hp, event.hp
        case HeroDied():
            heroes[event.hero].alive = False
        case HeroRevived():
            hero = heroes[event.hero]
            hero.alive, hero.hp = True, event.hp
        case HeroJoined():
            heroes.append(
                Hero(event.hero, event.kind, event.row, event.col, event.hp, event.hp, event.modifiers)
            )
        case RoundStarted():
            state.round = event.round
