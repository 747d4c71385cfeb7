"""The warning of where the next round's angels will land. The page and the terminal both show it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fourheroes.core.games.arena.command import DIRECTIONS, Spawn
from fourheroes.core.games.arena.tables import tables_for
from fourheroes.projections.games.arena.scene import ANGEL_TONES, crowds, verb_of
from fourheroes.projections.games.arena.state import State

MOST_NAMED = 3
TONES = {"kills": ANGEL_TONES["kills"], "may kill": ANGEL_TONES["kills"], **ANGEL_TONES}
"""The tone for each thing that an angel may do, with the most dangerous first."""


class Landing(NamedTuple):
    name: str
    row: int
    col: int
    verb: str

    @property
    def tone(self) -> str:
        return TONES[self.verb]

    def __str__(self) -> str:
        return f"{self.name} {self.verb} at {self.row} {self.col}"


def landings(state: State, spawns: Iterable[Spawn]) -> list[Landing]:
    """Return the angels, the most dangerous first. One "may kill" if it takes all the HP of a hero within reach."""
    angels, heroes_at, found = tables_for(state.opening.numbers).angels, crowds(state), []
    for name, row, col in spawns:
        angel, verb = angels[name], verb_of(angels[name])
        near = (hero for down, right in DIRECTIONS.values() for hero in heroes_at.get((row + down, col + right), ()))
        if verb != "kills" and any(hero.alive and hero.hp + angel.hp.of(hero.kind) <= 0 for hero in near):
            verb = "may kill"
        found.append(Landing(name, row, col, verb))
    return sorted(found, key=lambda landing: list(TONES).index(landing.verb))


def in_words(coming: Sequence[Landing]) -> str:
    """Return a sentence such as "Next: TheDoomer kills at 5 6, GoodBoy helps at 1 3.", or nothing."""
    more = f", and {len(coming) - MOST_NAMED:,} more" if len(coming) > MOST_NAMED else ""
    return f"Next: {', '.join(map(str, coming[:MOST_NAMED]))}{more}." if coming else ""
