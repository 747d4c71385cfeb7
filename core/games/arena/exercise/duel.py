"""Two heroes on a map of two cells, with the operations that set up a fight between them."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import attrs

from fourheroes.core import Request
from fourheroes.core.games.arena.angels import SPAWNER
from fourheroes.core.games.arena.command import STAY, Round
from fourheroes.core.games.arena.exercise.draft import Draft
from fourheroes.core.games.arena.exercise.open_points import is_rounding_open
from fourheroes.core.games.arena.rules import strategy
from fourheroes.core.games.arena.tables import tables_for
from fourheroes.events.arena import TERRAINS, Numbers, Placement
from fourheroes.projections.games.arena.state import Hero

MOST_ANGELS_AT_ONCE = 100


class MetAnOpenPoint(Exception):
    """The duel has reached a case that the exercise does not specify, and must be generated again."""


class Cast(NamedTuple):
    """The classes of a duel's two heroes, and the letter of the terrain that they fight on."""

    striker: str
    target: str
    ground: str


class Duel:
    """Two heroes, the striker and its target, on a map of two cells."""

    def __init__(self, request: Request, cast: Cast) -> None:
        self.dice = request.dice
        self.numbers: Numbers = request.numbers
        self.tables = tables_for(request.numbers)
        terrain = cast.ground + self.dice.choice(list(TERRAINS))
        self.draft = Draft(request, (terrain,), [Placement(cast.striker, 0, 0), Placement(cast.target, 0, 1)])

    @property
    def striker(self) -> Hero:
        return self.draft.state.heroes[0]

    @property
    def target(self) -> Hero:
        return self.draft.state.heroes[1]

    def wait(self, rounds: int = 1) -> None:
        """Play rounds in which the two keep apart, if either is free to move."""
        for _ in range(rounds):
            self._play(together=False)

    def fight(self) -> None:
        self._play(together=True)

    def send(self, hero: Hero, angels: Sequence[str]) -> None:
        """Let angels land on a hero's cell at the end of the last round."""
        if not self.draft.extend([(name, hero.row, hero.col) for name in angels[:MOST_ANGELS_AT_ONCE]]):
            raise MetAnOpenPoint

    def give(self, hero: Hero, angel: str) -> None:
        """Send one angel. If it heals, wound the hero first, so that its HP do not go above the maximum."""
        gain, loss = self.tables.gifts[angel, hero.kind].hp, max(1, -self.tables.gifts["DarkAngel", hero.kind].hp)
        self.send(hero, ["DarkAngel"] * ((gain + loss - 1) // loss) + [angel])

    def train(self, hero: Hero, level: int) -> None:
        """Raise a hero to a level with XPAngels, which do not change its modifiers."""
        if level:
            each = max(1, self.tables.gifts["XPAngel", hero.kind].xp)
            self.send(hero, ["XPAngel"] * ((self.tables.xp_to_leave(level - 1) - hero.xp + each - 1) // each))

    def heal(self, hero: Hero) -> None:
        each = max(1, self.tables.gifts["LifeGiver", hero.kind].hp)
        revival = [] if hero.alive else [SPAWNER]
        self.send(hero, revival + ["LifeGiver"] * ((hero.max_hp - max(0, hero.hp)) // each))

    def wound(self, hero: Hero, hp: int) -> None:
        """Use angels to lower a hero's HP to about `hp`. Avoid values at which a strategy's rounding is unspecified."""
        dark, small, dracula = (
            self.tables.gifts[name, hero.kind].hp for name in ("DarkAngel", "SmallAngel", "Dracula")
        )
        ways: dict[int, list[str]] = {}
        for draculas, smalls, more in product(range(2), range(4), range(-4, 5)):
            start = hero.hp + draculas * dracula + smalls * small
            darks = max(0, (start - hp) // max(1, -dark) + more)
            # The healing comes in the middle, so that the hero neither reaches its max HP nor dies.
            first_half, second_half = ["DarkAngel"] * (darks // 2), ["DarkAngel"] * (darks - darks // 2)
            angels = ["Dracula"] * draculas + first_half + ["SmallAngel"] * smalls + second_half
            ways.setdefault(start + darks * dark, angels)
        for reached in sorted(ways, key=lambda reached: abs(reached - hp)):
            if reached > 0 and self._is_strategy_decided(hero, reached):
                self.send(hero, ways[reached])
                return

    def strategy_at(self, hero: Hero, hp: int) -> tuple[str, int, int] | None:
        return strategy(self.tables.heroes[hero.kind], attrs.evolve(hero, hp=hp))

    def _is_strategy_decided(self, hero: Hero, hp: int) -> bool:
        chosen = self.strategy_at(hero, hp)
        return chosen is None or not is_rounding_open(self.tables.heroes[hero.kind], chosen[0], hp)

    def _play(self, together: bool) -> None:
        """Play one round. A fight is on the left cell, unless a hero is held on the right one."""
        heroes = self.draft.state.heroes
        free = [hero for hero in heroes if hero.alive and not (hero.effect and hero.effect.holds)]
        moves = [STAY if hero in free else self.dice.choice([STAY, _other_cell(hero)]) for hero in heroes]
        if free and together != (self.striker.col == self.target.col):
            mover = max(free, key=lambda hero: (hero.col, hero.id))
            moves[mover.id] = _other_cell(mover)
        if not self.draft.add(Round("".join(moves), ())):
            raise MetAnOpenPoint


def _other_cell(hero: Hero) -> str:
    return "R" if hero.col == 0 else "L"
