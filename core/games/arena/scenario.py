"""Reading and writing scenario files."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourheroes.core import IllegalCommand, InputError, Request, Source
from fourheroes.core.files.spelling import find_key
from fourheroes.core.games.arena.command import (
    MOST_ANGELS,
    Round,
    Spawn,
    angel_names,
    off_the_map,
    read_moves,
    read_spawn,
    spell_spawns,
    words,
)
from fourheroes.events.arena import MOST, TERRAINS, Numbers, Placement
from fourheroes.events.errors import brief
from fourheroes.projections import counted

LONGEST_SIDE = 4_000
MOST_HEROES = 200_000

_NUMBER = r"[-+]?[0-9]{1,30}"
_HERO = re.compile(rf"(\w+)[\s,]+({_NUMBER})[\s,]+({_NUMBER})")
_SIZE = re.compile(rf"({_NUMBER})[\s,]+({_NUMBER})")
_COMMAS_BEFORE_AN_ANGEL = re.compile(r"(?<=[0-9])[\s,]++(?=[A-Za-z])")
_GAP_BEFORE_A_NUMBER = re.compile(r"(?<=\w) (?=-?[0-9])")


class Scenario(NamedTuple):
    terrain: tuple[str, ...]
    heroes: tuple[Placement, ...]
    rounds: Sequence[Round]
    has_angel_lines: bool = True

    def text(self, numbers: Numbers) -> str:
        letters = numbers.letters
        lines = [f"{len(self.terrain)} {len(self.terrain[0])}", *self.terrain, str(len(self.heroes))]
        lines += [f"{letters[hero.kind]} {hero.row} {hero.col}" for hero in self.heroes]
        lines += [str(len(self.rounds)), *(each.moves for each in self.rounds)]
        if self.has_angel_lines:
            lines += [" ".join([str(len(each.spawns)), *spell_spawns(each.spawns)]) for each in self.rounds]
        return "\n".join(lines) + "\n"


def _unquoted(line: str) -> str:
    """Return a line without what a spreadsheet adds: quotes, semicolons, and the commas of empty cells."""
    spaced = line.replace('"', " ").replace(";", " ")
    return " ".join(spaced.split()).strip(", ")


class _Lines:
    """A reader of a file's lines. It remembers the current line number for error messages."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._rest: Iterator[tuple[int, str]] = (each for each in source.lines("#") if _unquoted(each[1]))
        self._next = next(self._rest, None)
        self._number = 1

    def peek(self) -> str | None:
        return self._next[1] if self._next else None

    def take(self, expected: str) -> str:
        return _unquoted(self.take_as_written(expected))

    def take_as_written(self, expected: str) -> str:
        if self._next is None:
            raise self.error(f"the file ends here, expected {expected}")
        (self._number, line), self._next = self._next, next(self._rest, None)
        return line

    def count(self, what: str, most: int) -> int:
        line = self.take(what)
        if not re.fullmatch(_NUMBER, line):
            raise self.error(f"found {brief(line)}, expected {what}")
        if not 0 <= int(line) <= most:
            raise self.error(f"found {line}, expected {what}, from 0 to {most:,}")
        return int(line)

    def error(self, problem: str) -> InputError:
        return self.source.error(self._number, problem)


def scenario_of(request: Request) -> Scenario:
    """Read a request's file, with the angel lines that its edition has: all of them, or none."""
    scenario = read_scenario(request.sources[0], request.numbers)
    if request.options["first_edition"]:
        return scenario._replace(rounds=[Round(each.moves, ()) for each in scenario.rounds], has_angel_lines=False)
    return scenario._replace(has_angel_lines=True)


def read_scenario(source: Source, numbers: Numbers) -> Scenario:
    lines = _Lines(source)
    try:
        terrain = _terrain(lines)
        rows, cols = len(terrain), len(terrain[0])
        count = lines.count(f"the number of heroes, after {counted(rows, 'row')} of map", MOST_HEROES)
        classes = {letter: kind for kind, letter in numbers.letters.items()}
        heroes = tuple(_hero(lines, f"hero {hero + 1} of {count}", classes, rows, cols) for hero in range(count))
        rounds = lines.count(f"the number of rounds, after {counted(count, 'hero', 'heroes')}", MOST)
        moves = [_moves(lines, f"round {at + 1} of {rounds}", count) for at in range(rounds)]
        has_angel_lines = lines.peek() is not None
        names = angel_names(numbers)
        spawns = [
            _angels(lines, f"round {at + 1} of {rounds}", names, rows, cols) if has_angel_lines else ()
            for at in range(rounds)
        ]
    except IllegalCommand as error:
        raise lines.error(error.problem) from None
    if lines.peek() is not None:
        extra = lines.take("")
        raise lines.error(
            f"found {brief(extra)} after the last of {counted(rounds, 'round')}, expected the end of the file"
        )
    return Scenario(terrain, heroes, list(map(Round, moves, spawns)), has_angel_lines or rounds == 0)


def _is_title(line: str) -> bool:
    """Tell whether a line is a title. One that starts with a number is the map's size, unless words follow it."""
    if not re.match(r"[-+]?[0-9]", line):
        return True
    after_number = line.lstrip("0123456789x./-").lstrip(" \t\xa0:)-")
    return line[0].isdigit() and len(after_number) >= 2 and after_number[:2].isalpha()


def _is_quoted_size(line: str, following: str) -> bool:
    """Tell whether a line is the map's size in a spreadsheet's quotes. If so, a row of the map follows it."""
    return _SIZE.fullmatch(_unquoted(line)) is not None and set(_letters(_unquoted(following))) <= set(TERRAINS)


def _letters(line: str) -> str:
    return "".join(line.replace(",", " ").split()).upper()


def _terrain(lines: _Lines) -> tuple[str, ...]:
    expected = "the map's rows and columns, such as 3 4"
    while _is_title(header := lines.take_as_written(expected)):
        following = lines.peek()
        if following is None:
            raise lines.source.error(1, f"this is no scenario, expected a line with {expected}")
        if _is_quoted_size(header, following):
            break
    size = _SIZE.fullmatch(_unquoted(header))
    if not size:
        raise lines.error(f"found {brief(header)}, expected {expected}")
    rows, cols = int(size[1]), int(size[2])
    if not (1 <= rows <= LONGEST_SIDE and 1 <= cols <= LONGEST_SIDE):
        raise lines.error(f"a map of {rows} by {cols}, expected 1 to {LONGEST_SIDE:,} rows and columns")
    terrain = []
    for row in range(rows):
        expected = f"row {row + 1} of {rows} of the map: {counted(cols, 'letter')} of L, V, D or W"
        cells = _letters(lines.take(expected))
        if stray := re.search(f"[^{''.join(TERRAINS)}]", cells):
            raise lines.error(f"unknown terrain {brief(stray[0])}, expected {expected}")
        if len(cells) != cols:
            raise lines.error(f"{counted(len(cells), 'letter')}, expected {expected}")
        terrain.append(cells)
    return tuple(terrain)


def _hero(lines: _Lines, which: str, classes: dict[str, str], rows: int, cols: int) -> Placement:
    """Read a hero's line. `classes` has the name of each class by its letter."""
    letters = " or ".join(", ".join(classes).rsplit(", ", 1))
    expected = f"{which}: class ({letters}), row and column"
    line = lines.take(expected)
    found = _HERO.fullmatch(line)
    if not found:
        raise lines.error(f"found {brief(line)}, expected {expected}")
    kind, row, col = classes.get(found[1].upper()) or find_key(classes.values(), found[1]), int(found[2]), int(found[3])
    if kind is None:
        raise lines.error(f"unknown class {brief(found[1])}, expected {letters}, or a name such as Knight")
    if not (0 <= row < rows and 0 <= col < cols):
        raise lines.error(off_the_map(f"the {kind}", row, col, rows, cols))
    return Placement(kind, row, col)


def _moves(lines: _Lines, which: str, heroes: int) -> str:
    if heroes == 0:
        return ""
    line = lines.take(f"the moves of {which}")
    if line[0].isdigit():
        raise lines.error(f"found {brief(line)}, expected the moves of {which}")
    return read_moves(line.replace(",", " "), heroes)


def _angels(lines: _Lines, which: str, names: dict[str, str], rows: int, cols: int) -> tuple[Spawn, ...]:
    expected = f"the angels of {which}: how many, then Kind,row,column for each"
    # A spreadsheet puts each kind, row and column into its own cell, with the same separator between all cells.
    line = _GAP_BEFORE_A_NUMBER.sub(",", _COMMAS_BEFORE_AN_ANGEL.sub(" ", lines.take(expected)))
    count, *angels = words(line)
    if not re.fullmatch(_NUMBER, count):
        raise lines.error(f"found {brief(count)}, expected {expected}")
    if len(angels) > MOST_ANGELS:
        raise lines.error(f"{len(angels):,} angels, expected at most {MOST_ANGELS:,} a round")
    spawns = tuple([read_spawn(word, names, rows, cols) for word in angels])
    if len(spawns) != int(count):
        raise lines.error(f"the line lists {counted(len(spawns), 'angel')}, expected the {count} that it announces")
    return spawns
