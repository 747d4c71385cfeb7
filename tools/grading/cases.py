"""Test cases: scenarios with their correct output."""

import os
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from fourheroes.core import AnyGame, Dice, Exercise, InputError, Match, OpenPoint, Request, Source
from fourheroes.core.setup import make_request
from fourheroes.events import Step
from fourheroes.events.base import UNNUMBERED
from fourheroes.replays import Audit, Log, save
from fourheroes.replays.explain.alignment import FeedLine, Finding, TheirLine, align, without_white_space
from fourheroes.replays.explain.audit import Report, feed_lines


class Assignment(NamedTuple):
    """A game as an exercise, with the rule numbers and options that the user has chosen."""

    game: AnyGame
    exercise: Exercise
    request: Request

    @classmethod
    def of(cls, game: AnyGame, **choices: Any) -> "Assignment":
        if game.exercise is None:
            raise InputError(f"{game.name} has no `exercise` part, so no program can be graded on it")
        return cls(game, game.exercise, make_request(game, **choices))

    def drawn(self, seed: str, number: int) -> "Case":
        text = self.exercise.draw(self.request._replace(dice=Dice(seed, "grade", number)))
        return Case(self, Source(random_name(number), text))


def random_name(number: int) -> str:
    return f"random {number}"


class Case:
    """One scenario to test a program on. The constructor parses the scenario, and raises InputError if it is invalid.

    If it has a file of expected output, outputs are compared with that file, even where our rules give another output.
    """

    def __init__(self, assignment: Assignment, source: Source, expected_file: Source | None = None) -> None:
        self.assignment = assignment
        self.source = source
        self.name = source.name
        self.expected_file = expected_file
        self.request = assignment.request._replace(sources=[source])
        self.size: Mapping[str, int] = assignment.exercise.size(self.request)

    @cached_property
    def text(self) -> str:
        """The scenario as a program gets it."""
        return self.assignment.exercise.tidy(self.request)

    @cached_property
    def match(self) -> Match:
        return Match.start(self.assignment.game, self.assignment.game.plan(self.request)).play_out()

    @property
    def steps(self) -> list[Step]:
        return list(self.match.journal.steps())

    @cached_property
    def open_points(self) -> list[OpenPoint]:
        return list(self.assignment.exercise.open_points(self.steps))

    @cached_property
    def _our_lines(self) -> list[FeedLine]:
        return list(feed_lines(self.assignment.game, self.steps, self.assignment.game.story.output))

    @cached_property
    def file_departure(self) -> Finding | None:
        """The first place where the file of expected output differs from what our rules give, if it does."""
        return None if self.expected_file is None else first_departure(self._our_lines, self.expected_file.text)

    @cached_property
    def expected_lines(self) -> list[FeedLine]:
        if self.expected_file is None or self.file_departure is None:
            return self._our_lines
        return list(_lines_of_file(self.expected_file, self._our_lines))

    @cached_property
    def expected(self) -> str:
        return "".join(f"{line.text}\n" for line in self.expected_lines)

    def audit(self, output: Source) -> Report:
        """Compare an output with what our rules give, and explain the first difference."""
        with TemporaryDirectory() as folder:
            log = os.path.join(folder, "scenario.jsonl")
            save(self.match, log)
            return Audit(Log(log, self.assignment.game)).compare(output, without_white_space)


def first_departure(expected: list[FeedLine], output: str) -> Finding | None:
    """Return the first difference, if any. Like a course's checker (`diff -Bw`), ignore blank lines and spaces."""
    findings = align(expected, Source("output", output), without_white_space).findings
    return findings[0] if findings else None


def _lines_of_file(file: Source, ours: list[FeedLine]) -> Iterator[FeedLine]:
    """Yield a file's lines. Each gets the step of the matching line in `ours`, or else that of the previous line."""
    theirs = [TheirLine(number, text.rstrip()) for number, text in enumerate(file.unix_text().splitlines(), 1)]
    matcher = SequenceMatcher(None, [*map(without_white_space, ours)], [*map(without_white_space, theirs)])
    same = {b + place: ours[a + place] for a, b, size in matcher.get_matching_blocks() for place in range(size)}
    step = 0
    for place, line in enumerate(theirs):
        step = same[place].step if place in same else step
        yield FeedLine(UNNUMBERED, step, line.text, None)
