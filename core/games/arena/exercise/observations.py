"""For each hero: whether a program's lines about it are right, and which rules those lines depend on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple, cast

from fourheroes.core import Observation
from fourheroes.core.games.arena.exercise.influences import Influences
from fourheroes.events import Step
from fourheroes.events.arena import MatchStarted

SMALL = 3
"""HP that are wrong by at most this much may come from rounding, whichever rules they depend on."""

_HEADING = re.compile(r"~~\s*Round\s*([0-9]{1,9})")
_RESULT = re.compile(r"[A-Z]\s*(?:dead|((?:-?[0-9]{1,30}\s+){4}-?[0-9]{1,30}))")


class _Line(NamedTuple):
    round: int
    text: str
    """The line without its white space."""


class _Output(NamedTuple):
    lines: dict[int, list[_Line]]
    """For each hero, the lines of the feed in which it is the first hero named."""

    results: list[list[int] | None]
    """For each hero, its level, XP, HP, row and column; or None if it is dead."""


def observe(steps: Sequence[Step], right: str, output: str) -> Iterator[Observation]:
    opening = cast(MatchStarted, steps[0].events[0])
    ours, theirs = _read(right, opening.numbers.letters), _read(output, opening.numbers.letters)
    if len(ours.results) != len(theirs.results):
        # The result lines cannot be matched to heroes, so their number is the fault to report.
        return
    differences = {hero: _first_difference(ours.lines[hero], theirs.lines[hero]) for hero in range(len(ours.results))}
    influences, spoiled = Influences(opening), set[int]()
    for step in steps:
        influences.see(step)
        # Once a hero's line is wrong, what follows for it and for its opponents may only be a consequence.
        spoiled |= influences.opponents_in_this_round(spoiled)
        wrong = {hero: line for hero, line in differences.items() if line and line.round <= step.number}
        for hero, line in sorted(wrong.items(), key=lambda item: "killed" not in item[1].text):
            del differences[hero]
            if hero not in spoiled:
                yield _wrong_line(hero, line, influences)
            spoiled |= {hero} | influences.opponents_in_this_round({hero})
    for hero, (our_values, their_values) in enumerate(zip(ours.results, theirs.results, strict=True)):
        if hero not in spoiled:
            yield _result(hero, our_values, their_values, influences)


def _read(text: str, classes: Iterable[str]) -> _Output:
    hero_pattern = re.compile(rf"(?:{'|'.join(classes)})\s*([0-9]{{1,9}})")
    output, number = _Output(defaultdict(list), []), 0
    for line in map(str.strip, text.splitlines()):
        if heading := _HEADING.match(line):
            number = int(heading[1])
        elif result := _RESULT.fullmatch(line):
            output.results.append([int(figure) for figure in result[1].split()] if result[1] else None)
        elif hero := hero_pattern.search(line):
            output.lines[int(hero[1])].append(_Line(number, "".join(line.split())))
    return output


def _first_difference(ours: list[_Line], theirs: list[_Line]) -> _Line | None:
    """Return the first line that differs between the outputs. If both are in the same round, prefer a death."""
    for pair in zip_longest(ours, theirs):
        if pair[0] != pair[1]:
            return min(filter(None, pair), key=lambda line: (line.round, "killed" not in line.text))
    return None


def _wrong_line(hero: int, line: _Line, influences: Influences) -> Observation:
    of_hero = influences.of(hero)
    if "killed" in line.text:
        return Observation(hero, "a wrong death or survival", frozenset(of_hero.hp | of_hero.lines))
    if "level" in line.text:
        return Observation(hero, "a wrong level or XP", frozenset(of_hero.xp))
    return Observation(hero, "a wrong line about an angel", frozenset(of_hero.lines))


def _result(hero: int, ours: list[int] | None, theirs: list[int] | None, influences: Influences) -> Observation:
    of_hero = influences.of(hero)
    if ours is None and theirs is None:
        # The line of a dead hero shows none of its figures.
        return Observation(hero, None, frozenset(of_hero.lines))
    if ours is None or theirs is None:
        return Observation(hero, "a wrong death or survival", frozenset(of_hero.hp | of_hero.lines))
    (*our_xp, our_hp), (*their_xp, their_hp) = ours[:3], theirs[:3]
    if our_xp != their_xp:
        return Observation(hero, "a wrong level or XP", frozenset(of_hero.xp))
    if ours[3:] != theirs[3:]:
        return Observation(hero, "a wrong position", frozenset(of_hero.position))
    if our_hp != their_hp:
        rounding = {"rounding"} if abs(our_hp - their_hp) <= SMALL else set()
        return Observation(hero, "wrong HP", frozenset(of_hero.hp | rounding))
    return Observation(hero, None, frozenset(of_hero.hp | of_hero.xp | of_hero.position | of_hero.lines))
