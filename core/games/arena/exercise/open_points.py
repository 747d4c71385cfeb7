"""Finds open points: cases that the exercise does not specify, so that correct programs may differ from ours."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

import attrs

from fourheroes.core import OpenPoint
from fourheroes.core.games.arena.angels import SPAWNER
from fourheroes.core.games.arena.arithmetic import f32, pct, product, read
from fourheroes.core.games.arena.command import DIRECTIONS
from fourheroes.core.games.arena.exercise.rounding import doubts_about
from fourheroes.core.games.arena.tables import tables_for
from fourheroes.events import Event, Step
from fourheroes.events.arena import (
    AbilityHit,
    AngelSpawned,
    AngelVisited,
    EffectApplied,
    EffectTicked,
    FightStarted,
    HeroClass,
    HeroRevived,
    LevelGained,
    MatchStarted,
    MoveBlocked,
    RoundEnded,
    RoundStarted,
    StrategyChosen,
)
from fourheroes.projections.games.arena.state import Cell, Hero, State, fold, initial

CAPPED_BY_THE_CASES = ("LifeGiver", SPAWNER)
"""For any other angel, no official case shows whether it may lift a hero's HP past the maximum."""

Points = Iterator[OpenPoint]


def open_points(steps: Iterable[Step]) -> Points:
    finder = None
    for step in steps:
        finder = finder or OpenPointFinder(initial(cast(MatchStarted, step.events[0])))
        yield from finder.see(step)


def is_rounding_open(row: HeroClass, strategy: str, hp: int) -> bool:
    """Tell whether correct programs differ on how much HP a strategy takes from a hero or gives it."""
    if strategy == "bold":
        return hp % row.bold.share != 0
    return 2 * (hp % row.careful.share) >= row.careful.share


@attrs.define
class OpenPointFinder:
    """A detector of open points. It reads a match step by step, and checks each event against the state before it."""

    _state: State
    _step: Step = attrs.Factory(lambda: Step(0, None, ()))
    _is_before_fights: bool = False
    _promoted_in_a_fight: list[int] = attrs.Factory(list)
    """The heroes that have gained a level in this round's latest fight."""

    _died_before_moving: dict[int, set[Cell]] = attrs.Factory(dict)
    """For each hero that an effect has killed before its move, its cell and the one that it was heading for."""

    def see(self, step: Step) -> list[OpenPoint]:
        """Apply the next step, and return its open points."""
        self._step = step
        found: list[OpenPoint] = []
        for place, event in enumerate(step.events):
            found += self._points(event, place)
            fold.apply(self._state, [event])
        if step.number == 0 or any(isinstance(event, HeroRevived) for event in step.events):
            found += self._crowds()
        self._step = step._replace(events=())
        return list(dict.fromkeys(found))

    def _point(self, name: str, text: str, *heroes: Hero, may_crash: bool = False) -> OpenPoint:
        return OpenPoint(self._step.number, text, name, tuple(hero.id for hero in heroes), may_crash)

    def _points(self, event: Event, place: int) -> Points:
        heroes = self._state.heroes
        if self._is_before_fights and isinstance(event, FightStarted | AngelSpawned | RoundEnded):
            self._is_before_fights = False
            yield from self._crowds()
        match event:
            case RoundStarted():
                self._is_before_fights, self._promoted_in_a_fight = True, []
                yield from self._strategy_limits()
            case AngelSpawned() if event.angel == SPAWNER:
                yield from self._spawner(event)
            case AngelVisited():
                yield from self._visit(event.angel, heroes[event.hero])
            case LevelGained():
                # Angels come after the last fight, so only a level from a fight can have a fight after it.
                self._promoted_in_a_fight.append(event.hero)
            case StrategyChosen():
                yield from self._strategy(event.strategy, heroes[event.hero])
            case MoveBlocked():
                text = f"{heroes[event.hero].name} is told to move off the map; we leave it in place"
                yield self._point("a move off the map", text, heroes[event.hero], may_crash=True)
            case EffectTicked() if event.hp <= 0:
                self._note_death_by_effect(heroes[event.hero])
            case HeroRevived():
                self._died_before_moving.pop(event.hero, None)
            case FightStarted():
                yield from self._levels_before_a_fight()
                yield from self._attack(heroes[event.first], heroes[event.second])
                yield from self._attack(heroes[event.second], heroes[event.first])
                yield from self._blows(_blows_after(self._step.events, place))
            case EffectApplied():
                hero = heroes[event.hero]
                if hero.effect and hero.effect.name != event.effect:
                    text = f"{hero.name} gets {event.effect} on top of {hero.effect.name}; we end the older effect"
                    yield self._point("two effects at once", text, hero)

    def _crowds(self) -> Points:
        living = [hero for hero in self._state.heroes if hero.alive]
        for (row, col), count in Counter((hero.row, hero.col) for hero in living).items():
            if count > 2:
                text = f"{count} living heroes share the cell {row} {col}; we pair them off by id"
                yield self._point("three heroes on a cell", text, may_crash=True)

    def _strategy_limits(self) -> Points:
        """Find the heroes whose strategy depends on whether a limit is exact, a whole number or a float."""
        if self._state.opening.first_edition:
            return
        for hero in self._state.heroes:
            if not hero.alive or (hero.effect and hero.effect.holds):
                continue
            hp = hero.hp - hero.effect.damage if hero.effect else hero.hp
            row = tables_for(self._state.opening.numbers).heroes[hero.kind]
            for below in row.careful.below, row.bold.below:
                limits = [hero.max_hp / below, hero.max_hp // below, int(hero.max_hp / below + 0.5)]
                limits.append(product(f32(1 / below), hero.max_hp))
                if hp > 0 and len({(hp < limit, hp > limit) for limit in limits}) > 1:
                    text = f"{hero.name}'s {hp} HP are at the limit {hero.max_hp} / {below}; we do not round the limit"
                    yield self._point("HP at the limit of a strategy", text, hero)

    def _strategy(self, strategy: str, hero: Hero) -> Points:
        row = tables_for(self._state.opening.numbers).heroes[hero.kind]
        if is_rounding_open(row, strategy, hero.hp):
            change, share = ("loss", row.bold.share) if strategy == "bold" else ("gain", row.careful.share)
            text = f"{hero.name} is {strategy}, and its {change} of {hero.hp} / {share} HP is not whole; we round down"
            yield self._point(f"rounding of a {strategy} hero's {change}", text, hero)

    def _note_death_by_effect(self, hero: Hero) -> None:
        if hero.effect and not hero.effect.holds:
            down, right = DIRECTIONS[(self._step.command or "")[hero.id]]
            self._died_before_moving[hero.id] = {(hero.row, hero.col), (hero.row + down, hero.col + right)}

    def _spawner(self, spawn: AngelSpawned) -> Points:
        for fallen, cells in self._died_before_moving.items():
            if (spawn.row, spawn.col) in cells:
                hero, choice = self._state.heroes[fallen], "we let it neither use its strategy nor move in that round"
                text = f"a Spawner comes for {hero.name}, which died of a lingering effect; {choice}"
                yield self._point("a revival after a death by an effect", text, hero)

    def _visit(self, angel: str, hero: Hero) -> Points:
        gift = tables_for(self._state.opening.numbers).gifts[angel, hero.kind]
        if angel == SPAWNER and hero.effect:
            text = f"{hero.name} is revived while it bears {hero.effect.name}; we let the effect go on"
            yield self._point("a revival under an effect", text, hero)
        if angel not in CAPPED_BY_THE_CASES and hero.hp + gift.hp > hero.max_hp:
            text = f"{angel} would lift {hero.name} past its {hero.max_hp} max HP; we stop at the max"
            yield self._point("HP past the max", text, hero)

    def _levels_before_a_fight(self) -> Points:
        if self._promoted_in_a_fight and not self._state.opening.first_edition:
            hero = self._state.heroes[self._promoted_in_a_fight[0]]
            text = f"{hero.name} gains a level, and another fight follows; we print the level before that fight"
            yield self._point("the place of a level's line", text, hero)
        self._promoted_in_a_fight = []

    def _attack(self, attacker: Hero, victim: Hero) -> Points:
        if attacker.kind == "Wizard" and victim.effect:
            text = f"{victim.name} bears {victim.effect.name} as it fights {attacker.name}; we let the effect go on"
            yield self._point("an effect in a fight with a Wizard", text, victim)
        if attacker.kind == "Knight":
            verdicts = set()
            for level in attacker.level, victim.level:
                limit = tables_for(self._state.opening.numbers).execute_limit(level)
                exact = limit * victim.max_hp / 100
                forms = exact, int(exact), int(exact + 0.5), product(pct(limit), victim.max_hp)
                verdicts |= {victim.hp < form for form in forms}
            if len(verdicts) > 1:
                choice = "we take the Knight's level for it, and do not round it"
                text = f"{victim.name} is at the limit of {attacker.name}'s Execute; {choice}"
                yield self._point("HP at the limit of Execute", text, victim)

    def _blows(self, blows: Sequence[Event]) -> Points:
        heroes, hits = self._state.heroes, [event for event in blows if isinstance(event, AbilityHit)]
        for hit in hits:
            attacker, victim = heroes[hit.attacker], heroes[hit.victim]
            if hit.special != "execution" and read(hit.modifier) < 0:
                text = f"{attacker.name} strikes with a modifier below 0; we let the blow deal 0"
                yield self._point("a modifier below 0", text, victim)
            if hit.special == "execution" and victim.kind == "Wizard":
                text = f"{attacker.name} executes {victim.name}; we count the ordinary blow in Deflect"
                yield self._point("the execution of a Wizard", text, attacker)
        effects = [event for event in blows if isinstance(event, EffectApplied)]
        for name, hit, what, ours, figures in doubts_about(hits, effects, self._state.opening):
            victim, choices = heroes[hit.victim], " or ".join(map(str, figures))
            yield self._point(
                name, f"{what} on {victim.name} is {choices}, by how it is rounded; we give {ours}", victim
            )


def _blows_after(events: Sequence[Event], start: int) -> Sequence[Event]:
    """Return the hits and the effects of the fight whose FightStarted is at index `start`."""
    end = start + 1
    while isinstance(events[end], AbilityHit | EffectApplied):
        end += 1
    return events[start + 1 : end]
