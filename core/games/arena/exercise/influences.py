"""Tracks which rules each of a hero's values depends on. A rule is identified by a short description."""

from collections import defaultdict

import attrs

from fourheroes.core.games.arena.angels import SPAWNER
from fourheroes.core.games.arena.tables import UNCHANGING, tables_for
from fourheroes.events import Event, Step
from fourheroes.events.arena import (
    AbilityHit,
    AngelSpawned,
    AngelVisited,
    EffectTicked,
    FightStarted,
    HeroDied,
    HeroHeld,
    HeroJoined,
    HeroMoved,
    HeroRevived,
    HpChanged,
    LevelGained,
    MatchStarted,
    ModifiersChanged,
    StrategyChosen,
    XpGained,
)
from fourheroes.projections.games.arena.state import Hero, fold, initial


@attrs.define
class HeroInfluences:
    """The rules that have affected one hero's values, and the lines of the feed about that hero."""

    hp: set[str] = attrs.Factory(set)
    xp: set[str] = attrs.Factory(set)
    position: set[str] = attrs.Factory(set)
    lines: set[str] = attrs.Factory(set)
    modifiers: set[str] = attrs.Factory(set)
    """The rules that changed the hero's modifiers. They are visible only in the HP of its victims."""

    effect: set[str] = attrs.Factory(set)
    """The rules behind the hero's lingering effect. They are visible in its HP when the effect deals damage."""

    ground: str = ""
    """Where the hero got that effect, such as "on the terrain woods"."""


class Influences:
    """A tracker that reads a match step by step, and keeps the `HeroInfluences` of each hero."""

    def __init__(self, opening: MatchStarted) -> None:
        self._state = initial(opening)
        self._tables = tables_for(opening.numbers)
        self._rules: dict[int, HeroInfluences] = defaultdict(HeroInfluences)
        self._fights: list[set[int]] = []

    def of(self, hero: int) -> HeroInfluences:
        return self._rules[hero]

    def opponents_in_this_round(self, heroes: set[int]) -> set[int]:
        return {hero for fight in self._fights if fight & heroes for hero in fight}

    def see(self, step: Step) -> None:
        self._fights = []
        for hero in self._state.heroes:
            if hero.alive and not self._state.opening.first_edition:
                self._before_the_strategy(hero)
        for event in step.events:
            self._note(event)
            fold.apply(self._state, [event])

    def _before_the_strategy(self, hero: Hero) -> None:
        """Record the rules that keep a hero from using a strategy. They produce no event."""
        row, hp = self._tables.heroes[hero.kind], hero.hp - (hero.effect.damage if hero.effect else 0)
        if hero.effect and hero.effect.holds:
            reason = "a held hero's strategy" if hp * row.bold.below < hero.max_hp else None
        else:
            is_at_a_limit = hero.max_hp in (hp * row.bold.below, hp * row.careful.below)
            reason = "HP exactly at the limit of a strategy" if is_at_a_limit else None
        if reason is not None:
            self._rules[hero.id].hp.add(reason)
            self._rules[hero.id].modifiers.add(reason)

    def _note(self, event: Event) -> None:
        heroes, rules = self._state.heroes, self._rules
        match event:
            case HeroJoined():
                rules[event.hero].hp.add(f"the first HP of a {event.kind}")
            case FightStarted():
                self._fights.append({event.first, event.second})
                rules[event.first].ground = rules[event.second].ground = f"on the terrain {event.terrain}"
            case AbilityHit():
                self._note_hit(event, heroes[event.attacker], heroes[event.victim])
            case EffectTicked():
                rules[event.hero].hp |= {f"the lingering effect of {event.effect}", *rules[event.hero].effect}
                if event.rounds_left == 0:
                    ending = {f"the end of {event.effect}", f"the end of {event.effect} {rules[event.hero].ground}"}
                    rules[event.hero].hp |= ending
                    rules[event.hero].position |= ending
            case HeroHeld():
                rules[event.hero].position.add(f"being held by {event.effect}")
            case HeroMoved():
                rules[event.hero].position.add("a move")
            case StrategyChosen():
                rules[event.hero].hp |= {"a strategy", f"the {event.strategy} strategy of a {heroes[event.hero].kind}"}
            case ModifiersChanged():
                change = f"the change to a {heroes[event.hero].kind}'s modifiers by {event.source}"
                rules[event.hero].modifiers |= {"a change of modifiers", change}
            case HpChanged():
                hero = heroes[event.hero]
                rules[hero.id].hp |= {f"the HP from {event.angel}", f"the HP from {event.angel} for a {hero.kind}"}
                if event.hp == hero.max_hp:
                    rules[hero.id].hp.add("healing up to the max HP")
            case AngelSpawned() if event.angel != SPAWNER:
                for body in self._state.bodies.get((event.row, event.col), ()):
                    rules[body].lines |= {"an angel on a dead hero's cell"}
            case AngelVisited():
                rules[event.hero].lines |= {"an angel's visit", f"a visit of {event.angel}"}
            case HeroDied():
                self._note_death(event, heroes[event.hero])
            case XpGained():
                kind = heroes[event.hero].kind
                rules[event.hero].xp |= {f"the XP from {event.source}", f"the XP from {event.source} for a {kind}"}
            case LevelGained():
                self._note_level(heroes[event.hero])
            case HeroRevived():
                rules[event.hero].hp = {"a revival", f"the revival of a {heroes[event.hero].kind}"}

    def _note_hit(self, hit: AbilityHit, attacker: Hero, victim: Hero) -> None:
        ability, own = hit.ability, self._rules[attacker.id]
        found = {ability, f"{ability} on a {victim.kind}", *own.modifiers}
        if hit.bonus:
            found |= {"the home terrain", f"the home terrain of a {attacker.kind}"}
        if attacker.level:
            found.add(f"{ability} above level 0")
        if ability == "Deflect" and hit.base == self._tables.specials.deflect_most:
            found.add("the cap of Deflect")
        if ability == "Backstab" and hit.bonus:
            found.add(
                "a Rogue's later Backstabs in woods" if attacker.fights > 1 else "a Rogue's first Backstab in woods"
            )
        if hit.special is not None:
            found.add("an execution" if hit.special == "execution" else "a critical Backstab")
        if own.modifiers and self._tables.abilities[ability].first_modifier(victim.kind) == UNCHANGING:
            found.add("a modifier of 100%, which never changes")
        self._rules[victim.id].hp |= {"the damage of a blow", *found}
        self._rules[victim.id].effect = found

    def _note_death(self, death: HeroDied, hero: Hero) -> None:
        self._rules[hero.id].lines.add(f"a death by {'a fight' if death.by == 'fight' else f'an {death.by}'}")
        if death.killer is not None:
            killer, rules = self._state.heroes[death.killer], self._rules[death.killer]
            if killer.hp <= 0:
                rules.xp.add("a mutual kill")
            if killer.level != hero.level:
                rules.xp.add("a kill across a gap in levels")

    def _note_level(self, hero: Hero) -> None:
        rules = self._rules[hero.id]
        rules.xp.add("a new level")
        if hero.alive:
            rules.hp = {"the HP at a new level", f"the HP of a {hero.kind} at a new level"}
        else:
            rules.lines.add("a level that a dead hero gains")
