"""Arena's state, and the fold (reducer) that applies events to it."""

from bisect import insort
from typing import Any

import attrs

from fourheroes.events import arena as events
from fourheroes.projections import Fold

Cell = tuple[int, int]
"""A row and a column."""


@attrs.define
class Effect:
    """A lingering effect on a hero. `seq` is the sequence number of the EffectApplied that started it."""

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
    letter: str = attrs.field(default="", repr=False)

    @property
    def label(self) -> str:
        """The hero's short name, such as "K0"."""
        return f"{self.letter}{self.id}"

    @property
    def name(self) -> str:
        return f"{self.kind} {self.id}"


@attrs.define
class State:
    opening: events.MatchStarted = attrs.field(repr=False)
    terrain: tuple[str, ...]
    rounds: int
    round: int = 0
    heroes: list[Hero] = attrs.Factory(list)
    bodies: dict[Cell, list[int]] = attrs.field(factory=dict, repr=False)
    """The ids of the dead on each cell, in order. With it, a round need not look at every dead hero."""

    letters: dict[str, str] = attrs.field(factory=dict, repr=False)
    behaviours: Any = attrs.field(default=None, repr=False)
    """The game's `Behaviours`. The fold never uses them: they are here for the rules and the bots."""

    def on_map(self, row: int, col: int) -> bool:
        return 0 <= row < len(self.terrain) and 0 <= col < len(self.terrain[0])


def initial(opening: events.MatchStarted, behaviours: Any = None) -> State:
    return State(opening, opening.terrain, opening.rounds, letters=opening.numbers.letters, behaviours=behaviours)


fold = Fold[State]()


@fold.on
def joined(state: State, event: events.HeroJoined) -> None:
    letter = state.letters[event.kind]
    state.heroes.append(
        Hero(event.hero, event.kind, event.row, event.col, event.hp, event.hp, event.modifiers, letter=letter)
    )


@fold.on
def round_started(state: State, event: events.RoundStarted) -> None:
    state.round = event.round


@fold.on
def moved(state: State, event: events.HeroMoved) -> None:
    hero = state.heroes[event.hero]
    hero.row, hero.col = event.row, event.col


@fold.on
def modifiers_changed(state: State, event: events.ModifiersChanged) -> None:
    state.heroes[event.hero].modifiers = event.modifiers


@fold.on
def hp_changed(state: State, event: events.HpChanged | events.StrategyChosen) -> None:
    state.heroes[event.hero].hp = event.hp


@fold.on
def fight_started(state: State, event: events.FightStarted) -> None:
    state.heroes[event.first].fights += 1
    state.heroes[event.second].fights += 1


@fold.on
def hit(state: State, event: events.AbilityHit) -> None:
    state.heroes[event.victim].hp = event.hp


@fold.on
def effect_applied(state: State, event: events.EffectApplied) -> None:
    state.heroes[event.hero].effect = Effect(event.effect, event.damage, event.rounds, event.holds, event.seq)


@fold.on
def effect_ticked(state: State, event: events.EffectTicked) -> None:
    hero = state.heroes[event.hero]
    hero.hp = event.hp
    if hero.effect and event.rounds_left:
        hero.effect.rounds = event.rounds_left
    else:
        hero.effect = None


@fold.on
def xp_gained(state: State, event: events.XpGained) -> None:
    state.heroes[event.hero].xp = event.xp


@fold.on
def level_gained(state: State, event: events.LevelGained) -> None:
    hero = state.heroes[event.hero]
    hero.level, hero.max_hp, hero.hp = event.level, event.max_hp, event.hp


@fold.on
def died(state: State, event: events.HeroDied) -> None:
    hero = state.heroes[event.hero]
    hero.alive = False
    insort(state.bodies.setdefault((hero.row, hero.col), []), hero.id)


@fold.on
def revived(state: State, event: events.HeroRevived) -> None:
    hero = state.heroes[event.hero]
    hero.alive, hero.hp = True, event.hp
    state.bodies[hero.row, hero.col].remove(hero.id)
