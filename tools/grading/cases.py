"""A scenario with its right output, and the result of holding a program's output against it."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from fourheroes.core import AnyGame, Dice, Exercise, InputError, Match, Request, Source
from fourheroes.core.exercise import OpenPoint
from fourheroes.core.inputs import DEFAULT_SEED
from fourheroes.core.setup import make_request
from fourheroes.events import units
from fourheroes.projections import UnitNames
from fourheroes.replays import Audit, Log, save
from fourheroes.replays.alignment import FeedLine, Finding, align
from fourheroes.replays.audit import Report, feed_lines
from fourheroes.tools.grading.program import Run

PASS, WRONG = "pass", "wrong output"


class Setting(NamedTuple):
    """A game as an exercise, under the numbers and options that the user has chosen."""

    game: AnyGame
    exercise: Exercise
    request: Request

    @classmethod
    def of(cls, game: AnyGame, **choices: Any) -> "Setting":
        if game.exercise is None:
            raise InputError(f"{game.name} has no `exercise` part, so no program can be graded on it")
        return cls(game, game.exercise, make_request(game, **choices))

    def drawn(self, seed: str, number: int) -> "Case":
        text = self.exercise.draw(self.request._replace(dice=Dice(seed, "grade", number)))
        return Case(self, Source(f"random {number}", text))


class Case:
    """One scenario. Making it reads the scenario, and raises InputError if it is none."""

    def __init__(self, setting: Setting, source: Source) -> None:
        self.setting = setting
        self.name = source.name
        self.request = setting.request._replace(sources=[source])
        self.size: Mapping[str, int] = setting.exercise.size(self.request)

    @cached_property
    def text(self) -> str:
        """The scenario as a program gets it."""
        return self.setting.exercise.tidy(self.request)

    @cached_property
    def match(self) -> Match:
        plan = self.setting.game.plan(self.request)
        return Match.start(self.setting.game, plan.opening, DEFAULT_SEED, script=plan.script).play_out()

    @cached_property
    def open_points(self) -> list[OpenPoint]:
        return list(self.setting.exercise.open_points(self.match.journal.steps()))

    def lines(self) -> Iterator[FeedLine]:
        game = self.setting.game
        return feed_lines(game, self.match.journal.steps(), game.story.output)

    @cached_property
    def expected(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines())

    def audit(self, output: Source) -> Report:
        with TemporaryDirectory() as folder:
            log = os.path.join(folder, "scenario.jsonl")
            save(self.match, log)
            return Audit(Log(log, self.setting.game)).compare(output)


class Result(NamedTuple):
    """How a program has done on one scenario. It holds no match, so that many results take little memory."""

    source: Source
    size: Mapping[str, int]
    verdict: str
    """PASS, WRONG or the run's trouble."""

    run: Run
    first: Finding | None = None
    suspects: tuple[int, ...] = ()
    """The units of the first line that differs."""

    open_points: tuple[OpenPoint, ...] = ()
    """Those of the match before that line, or of all of it after a crash."""

    @property
    def passed(self) -> bool:
        return self.verdict == PASS

    @property
    def rank(self) -> tuple[object, ...]:
        """Sorts the simplest failure first. A wrong output says most, and one that may rest on an open point least."""
        return self.passed, len(self.open_points) > 0, self.verdict != WRONG, tuple(self.size.values())


def judge(case: Case, run: Run) -> Result:
    source = case.request.sources[0]
    if run.trouble == "no output" and not case.expected.strip():
        run = run._replace(trouble=None)
    if run.trouble is not None:
        return Result(source, case.size, run.trouble, run, open_points=tuple(case.open_points))
    findings = [] if run.output == case.expected else align(case.lines(), Source("output", run.output)).findings
    if not findings:
        return Result(source, case.size, PASS, Run(""))
    first = findings[0]
    points = tuple(point for point in case.open_points if point.step <= first.step)
    return Result(source, case.size, WRONG, run, first, _suspects(case, first), points)


def _suspects(case: Case, finding: Finding) -> tuple[int, ...]:
    """Return the units that their line names, or else those of the event whose line they lack or have wrong."""
    events = [event for step in case.match.journal.steps() for event in step.events]
    if finding.expected is not None:
        return tuple(units(events[finding.expected.seq]))
    names = UnitNames()
    names.learn(events)
    line = f" {' '.join(finding.found.text.split())} " if finding.found else ""
    named = [unit for unit, name in names.items() if f" {name} " in line]
    return tuple(sorted(named, key=lambda unit: line.index(f" {names[unit]} ")))
