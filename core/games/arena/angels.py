"""The angels' visits. Most angels only add their numbers to a hero, and three have a rule of their own."""

from collections.abc import Callable, Sequence

import attrs

from fourheroes.core import Behaviours, Flow, behaviour
from fourheroes.core.definition.behaviours import Behaviour, Rule, Words
from fourheroes.core.files.numbers import keep_latest
from fourheroes.core.games.arena.cells import Cells
from fourheroes.core.games.arena.command import Spawn
from fourheroes.core.games.arena.fights import gain_xp
from fourheroes.core.games.arena.tables import RuleTables
from fourheroes.events.arena import Angel, AngelSpawned, AngelVisited, HeroDied, HeroRevived, HpChanged, Numbers
from fourheroes.projections.games.arena.state import Hero, State

SPAWNER = "Spawner"


@attrs.define
class Visit:
    """One angel's visit to one hero. The function of an angel's behaviour receives this object.

    Fields:
        state: The state of the match.
        angel: The rule numbers of the angel.
        hero: The hero that is visited.
        cause: The `seq` to use as the `cause` of the events that you yield.
    """

    tables: RuleTables
    state: State
    angel: Angel
    hero: Hero
    cause: int

    def change_hp(self, change: int) -> Flow:
        """Yield the events that add `change` to the hero's HP, up to its maximum. A hero with no HP left dies."""
        hero, change = self.hero, min(change, self.hero.max_hp - self.hero.hp)
        if not hero.alive:
            return
        changed = yield HpChanged(hero.id, self.angel.name, change, hero.hp + change, cause=self.cause)
        if hero.hp <= 0:
            yield HeroDied(hero.id, "angel", None, cause=changed)

    def give_xp(self, amount: int) -> Flow:
        """Yield the events that give the hero XP, and any levels that it reaches."""
        yield from gain_xp(self.tables, self.hero, amount, self.angel.name, self.cause)


def angel(words: Words, visits_the_dead: bool = False) -> Callable[[Rule], Rule]:
    """Return a decorator that marks a function as the behaviour of an angel.

    The function takes a `Visit`, and yields events. `words` describes it in the help. The angel visits only living
    heroes, or with `visits_the_dead` only dead ones.
    """
    return behaviour("angel behaviour", words, visits_the_dead=visits_the_dead)


def behaviours_by_angel(state: State) -> dict[str, Behaviour]:
    return _behaviours_by_angel(state.opening.numbers, state.behaviours)


@keep_latest
def _behaviours_by_angel(numbers: Numbers, behaviours: Behaviours) -> dict[str, Behaviour]:
    return {row.name: behaviours.find("angel behaviour", row.behaviour_name) for row in numbers.angels}


def angels_visit(tables: RuleTables, state: State, cells: Cells, spawns: Sequence[Spawn], cause: int) -> Flow:
    behaviours = behaviours_by_angel(state)
    for name, row, col in spawns:
        spawned = yield AngelSpawned(name, row, col, cause=cause)
        does = behaviours[name]
        visits_the_dead = does.traits["visits_the_dead"]
        if visits_the_dead:
            cells.add(row, col, [state.heroes[body] for body in state.bodies.get((row, col), ())])
        for hero in cells.at(row, col):
            # An earlier angel of a variant may have moved the hero away.
            if hero.alive != visits_the_dead and (hero.row, hero.col) == (row, col):
                visited = yield AngelVisited(name, hero.id, tables.angels[name].helps, cause=spawned)
                yield from does.rule(Visit(tables, state, tables.angels[name], hero, visited))


@angel("")
def give_gifts(visit: Visit) -> Flow:
    percent, hp, xp = visit.tables.gifts[visit.angel.name, visit.hero.kind]
    if percent:
        yield visit.tables.change_modifiers(visit.hero, percent, visit.angel.name, visit.cause)
    if hp:
        yield from visit.change_hp(hp)
    if xp:
        yield from visit.give_xp(xp)


@angel("Gives the next level.")
def level_up(visit: Visit) -> Flow:
    yield from give_gifts(visit)
    yield from visit.give_xp(visit.tables.xp_to_leave(visit.hero.level) - visit.hero.xp)


@angel("Revives the dead.", visits_the_dead=True)
def revive(visit: Visit) -> Flow:
    hero = visit.hero
    yield HeroRevived(hero.id, max(1, min(visit.angel.hp.of(hero.kind), hero.max_hp)), cause=visit.cause)


@angel("Kills.")
def doom(visit: Visit) -> Flow:
    yield from visit.change_hp(-visit.hero.hp)


ANGELS = give_gifts, level_up, revive, doom
