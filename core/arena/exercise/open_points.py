"""The moments of a match that the exercise leaves open. Our rules make a choice there, and other programs another."""

from collections.abc import Iterable, Iterator
from typing import cast

import attrs

from fourheroes.core.arena.arithmetic import f32, pct, product, read
from fourheroes.core.arena.command import DIRECTIONS
from fourheroes.core.arena.tables import tables_for
from fourheroes.core.exercise import OpenPoint
from fourheroes.events import Event, Step
from fourheroes.events.arena import (
    AbilityHit,
    AngelSpawned,
    EffectApplied,
    EffectTicked,
    FightStarted,
    HeroRevived,
    MatchStarted,
    MoveBlocked,
    RoundEnded,
    RoundStarted,
)
from fourheroes.projections.arena.state import Cell, Hero, State, fold, initial


def open_points(steps: Iterable[Step]) -> Iterator[OpenPoint]:
    watcher = None
    for step in steps:
        watcher = watcher or Watcher(initial(cast(MatchStarted, step.events[0])))
        for text in watcher.see(step):
            yield OpenPoint(step.number, text)


@attrs.define
class Watcher:
    """Follows a match, and looks at each event with the state just before it."""

    _state: State
    _moves: str = ""
    _is_before_fights: bool = False
    _cut_short: dict[int, set[Cell]] = attrs.Factory(dict)
    """For each hero that an effect has killed before its move, its cell and the one that it was heading for."""

    def see(self, step: Step) -> list[str]:
        """Take the next step, and return its open points."""
        self._moves = (step.command or "").partition(" ")[0]
        found: list[str] = []
        for event in step.events:
            found += self._points(event)
            fold.apply(self._state, [event])
        if step.number == 0 or any(isinstance(event, HeroRevived) for event in step.events):
            found += self._crowds()
        return list(dict.fromkeys(found))

    def _points(self, event: Event) -> Iterator[str]:
        heroes = self._state.heroes
        if self._is_before_fights and isinstance(event, FightStarted | AngelSpawned | RoundEnded):
            self._is_before_fights = False
            yield from self._crowds()
        match event:
            case RoundStarted():
                self._is_before_fights = True
                yield from self._strategy_limits()
            case MoveBlocked():
                yield f"{heroes[event.hero].name} is told to move off the map; we leave it in place"
            case EffectTicked() if event.hp <= 0:
                self._note_death_by_effect(heroes[event.hero])
            case AngelSpawned() if event.angel == "Spawner":
                for fallen, cells in self._cut_short.items():
                    if (event.row, event.col) in cells:
                        choice = "we let it neither use its strategy nor move in that round"
                        yield f"a Spawner comes for {heroes[fallen].name}, which died of a lingering effect; {choice}"
            case HeroRevived():
                self._cut_short.pop(event.hero, None)
            case FightStarted():
                yield from self._fight(heroes[event.first], heroes[event.second])
                yield from self._fight(heroes[event.second], heroes[event.first])
            case AbilityHit() if event.special != "execution" and read(event.modifier) < 0:
                yield f"{heroes[event.attacker].name} strikes with a modifier below 0; we let the blow deal 0"
            case EffectApplied():
                hero = heroes[event.hero]
                if hero.effect and hero.effect.name != event.effect:
                    yield f"{hero.name} gets {event.effect} on top of {hero.effect.name}; we end the older effect"

    def _crowds(self) -> Iterator[str]:
        counts: dict[Cell, int] = {}
        for hero in self._state.heroes:
            if hero.alive:
                counts[hero.row, hero.col] = counts.get((hero.row, hero.col), 0) + 1
        for (row, col), count in counts.items():
            if count > 2:
                yield f"{count} living heroes share the cell {row} {col}; we pair them off by id"

    def _strategy_limits(self) -> Iterator[str]:
        """Find the heroes whose strategy depends on whether a limit is exact, a whole number or a float."""
        if self._state.opening.first_edition:
            return
        for hero in self._state.heroes:
            if not hero.alive or (hero.effect and hero.effect.holds):
                continue
            hp = hero.hp - hero.effect.damage if hero.effect else hero.hp
            row = tables_for(self._state.opening.numbers).heroes[hero.kind]
            for below in row.careful.below, row.bold.below:
                limits = hero.max_hp / below, hero.max_hp // below, product(f32(1 / below), hero.max_hp)
                if hp > 0 and len({(hp < limit, hp > limit) for limit in limits}) > 1:
                    yield f"{hero.name}'s {hp} HP are at the limit {hero.max_hp} / {below}; we do not round the limit"

    def _note_death_by_effect(self, hero: Hero) -> None:
        if hero.effect and not hero.effect.holds:
            down, right = DIRECTIONS[self._moves[hero.id]]
            self._cut_short[hero.id] = {(hero.row, hero.col), (hero.row + down, hero.col + right)}

    def _fight(self, attacker: Hero, victim: Hero) -> Iterator[str]:
        if attacker.kind == "Wizard" and victim.effect:
            yield f"{victim.name} bears {victim.effect.name} as it fights {attacker.name}; we let the effect go on"
        if attacker.kind == "Knight":
            specials, verdicts = self._state.opening.numbers.specials, set()
            for level in attacker.level, victim.level:
                limit = specials.execute_limit + specials.execute_limit_per_level * level
                limit = min(specials.execute_limit_most, limit)
                exact = limit * victim.max_hp / 100
                forms = exact, int(exact), int(exact + 0.5), product(pct(limit), victim.max_hp)
                verdicts |= {victim.hp < form for form in forms}
            if len(verdicts) > 1:
                choice = "we take the Knight's level for it, and do not round it"
                yield f"{victim.name} is at the limit of {attacker.name}'s Execute; {choice}"
