"""A round's command, and the notation that it shares with scenario files."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from fourheroes.core import IllegalCommand, MalformedCommand
from fourheroes.events.arena import Numbers
from fourheroes.events.errors import brief
from fourheroes.projections import counted

DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1), "_": (0, 0)}
STAY = "_"
ANY = "?"
MOST_ANGELS = 100_000

Spawn = tuple[str, int, int]
"""An angel's kind, row and column."""


class Round(NamedTuple):
    """The command for one round: a move letter for each hero, and the angels that appear."""

    moves: str
    spawns: tuple[Spawn, ...]

    def __str__(self) -> str:
        return " ".join([self.moves, *spell_spawns(self.spawns)]).strip()


def spell_spawns(spawns: Iterable[Spawn]) -> list[str]:
    return [f"{name},{row},{col}" for name, row, col in spawns]


def words(text: str) -> list[str]:
    """Split at white space, except around commas."""
    return " ".join(text.split()).replace(" ,", ",").replace(", ", ",").split()


def angel_names(numbers: Numbers) -> dict[str, str]:
    return {angel.name.lower(): angel.name for angel in numbers.angels}


def read_moves(text: str, heroes: int, also: str = "") -> str:
    moves = "".join(text.split()).upper()
    if stray := re.search(f"[^UDLR_{also}]", moves):
        raise MalformedCommand(f"unknown move {brief(stray[0])} in {brief(text)}, expected U, D, L, R or _")
    if len(moves) != heroes:
        raise MalformedCommand(f"{counted(len(moves), 'move')}, expected {heroes}: one letter a hero")
    return moves


def read_spawn(word: str, names: Mapping[str, str], rows: int, cols: int) -> Spawn:
    try:
        kind, row_text, col_text = word.split(",")
        row, col = _coordinate(row_text), _coordinate(col_text)
    except ValueError:
        expected = "Kind,row,column, and no count" if word.isdigit() else "Kind,row,column"
        raise MalformedCommand(f"{brief(word)} is no angel, expected {expected}") from None
    name = names.get(kind.lower())
    if name is None:
        raise MalformedCommand(f"unknown angel {brief(kind)}, expected one of {', '.join(names.values())}")
    if not (0 <= row < rows and 0 <= col < cols):
        raise IllegalCommand(off_the_map(name, row, col, rows, cols))
    return name, row, col


@lru_cache(maxsize=4096)
def _coordinate(text: str) -> int:
    """Parse a row or a column, or raise a ValueError. It is cached because the same few values repeat."""
    if not re.fullmatch("-?[0-9]{1,9}", text):
        raise ValueError(text)
    return int(text)


def off_the_map(what: str, row: int, col: int, rows: int, cols: int) -> str:
    return f"{what} at {row} {col} is off the map, expected row 0 to {rows - 1} and column 0 to {cols - 1}"
