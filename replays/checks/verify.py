"""Checking a log: its hash chain, its types, the rules and the invariants."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import attrs

from fourheroes.core import AnyGame, CodeError, InputError, Invariant
from fourheroes.core.engine.invariants import Invariants
from fourheroes.core.engine.log_format import Damage
from fourheroes.core.failures import ContractViolation, code_error
from fourheroes.core.notebooks import notebook_html
from fourheroes.core.setup import read_numbers
from fourheroes.events import Step, Value
from fourheroes.events.errors import brief
from fourheroes.projections import counted
from fourheroes.projections.states.snapshot import differences, equality_ignores_fields, snapshot, state_differences
from fourheroes.replays.checks.rerun import Change, rerun
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath

STEPS_COMPARED = 1_000
"""The state is compared with a replay's after each of the first N steps, then every N steps, and after the last.

A later step may overwrite what a rule has changed, but to compare a growing state after every step is too slow.
"""


@attrs.define
class Verdict:
    """The result of `verify`. If there is a problem, the numbers describe the steps before it.

    Fields:
        game: The name of the game.
        problem: The first fault in the log, as a `Damage` error, or None if there is none.
        step: The number of the last step that passed, or None if no step did.
        events: The number of events in the steps that passed.
        head: The hash of the last step that passed, or None if no step did.
        finished: Whether that step ends the match.
        changed_numbers: A `Change` for each rule number that differs from the game's default.
        invariants: How many of the game's invariants were run after each step.
        user_invariants: How many of your own invariants were run after each step.
        rules: The version of the rules in the log's header, if the game has a different version now. Otherwise it is
            None.
        head_step: The step whose hash you passed as `head`, or None if the log has no such step.
    """

    game: str
    problem: InputError | None = None
    step: int | None = None
    events: int = 0
    head: str | None = None
    finished: bool = False
    changed_numbers: list[Change] = attrs.Factory(list)
    invariants: int = 0
    user_invariants: int = 0
    rules: int | None = None
    head_step: int | None = None

    @property
    def ok(self) -> bool:
        """Whether the log has passed every check."""
        return self.problem is None

    def summary(self, with_user_invariants: bool = False) -> str:
        """Return one line that gives the problem, or that says what was checked if there is no problem.

        With `with_user_invariants`, the line gives the number of your own invariants even if that is 0.
        """
        if self.problem is not None:
            return str(self.problem)
        invariants = counted(self.invariants, "invariant")
        if with_user_invariants or self.user_invariants:
            invariants += f" and {self.user_invariants} of yours"
        # Commas separate the fields of this line, so its numbers have no thousands separators.
        steps = counted(self.step or 0, "step").replace(",", "")
        events = counted(self.events, "event").replace(",", "")
        state = "finished" if self.finished else "unfinished"
        return f"ok, {self.game}, {steps}, {events}, {invariants}, {state}, head {self.head}"

    def remarks(self) -> Iterator[str]:
        """Yield a line for each way in which the rules of the match differ from the current default rules."""
        if self.ok and self.rules is not None:
            yield f"it was played under rules {self.rules}, and today's give the same events"
        for change in self.changed_numbers:
            yield f"rule number {change.against_the_default()}"

    _repr_html_ = notebook_html


def verify(log: Log | FilePath, head: str | None = None, invariants: Iterable[Invariant[Any]] = ()) -> Verdict:
    """Check that a log is undamaged and that its match was played by the rules, and return a `Verdict`.

    This checks the hash chain and the types of the events, plays every command again, and runs the game's invariants
    and your own `invariants` after each step. If you give `head`, the last step must have that hash.

    A fault in the log is not raised: it is the `problem` of the verdict. But a file that is not a log, or is only a
    seat's copy, raises a `LogError`. A rule or an invariant that cannot be run raises a `CodeError`, and the log of a
    variant raises `MissingBehaviour` if its game file is not given.
    """
    return verify_steps(as_log(log), head, invariants)


def verify_steps(
    log: Log,
    head: str | None = None,
    invariants: Iterable[Invariant[Any]] = (),
    on_step: Callable[[Step], object] = lambda step: None,
) -> Verdict:
    """Do what `verify` does, and pass on each step that has passed, so that the caller need not decode it again."""
    verdict, checks = Verdict(log.game.name), Invariants(log.game.rules.invariants, invariants)
    verdict.rules = log.header.rules if log.has_other_rules else None
    wanted = None if head is None else head.strip().lower()

    def refuse_torn(lines: range) -> None:
        problem = f"lines {lines.start} to {lines[-1]} are a torn write, with no Commit; resume sets them aside"
        raise Damage(problem, log.path, lines.start)

    try:
        folded = _FoldAlone(log)
        for frame, position in rerun(log, refuse_torn):
            step = position.last
            folded.add(step)
            if step.number < STEPS_COMPARED or step.number % STEPS_COMPARED == 0:
                folded.compare_if_unequal(position.state, step.number)
            verdict.invariants, verdict.user_invariants = len(checks.games), len(checks.users)
            if violation := checks.first_violation(position.state, step):
                raise Damage(f"after step {step.number}, {violation.text}", log.path, frame.end.line)
            if step.number == 0:
                verdict.changed_numbers = changed_numbers(log.game, log.opening.numbers)
            verdict.step, verdict.events, verdict.head = step.number, frame.end.seq, frame.end.hash
            verdict.finished = step.ending is not None
            if verdict.head == wanted:
                verdict.head_step = step.number
            on_step(step)
        folded.compare(position.state, step.number)
        if wanted is not None and wanted != verdict.head:
            raise Damage(_wrong_head(verdict), log.path, frame.end.line)
    except Damage as damage:
        verdict.problem = damage
    return verdict


def _wrong_head(verdict: Verdict) -> str:
    if verdict.head_step is not None:
        return f"this head is step {verdict.head_step} of {verdict.step}, and the match went on to {verdict.head}"
    return f"this head is not in the log, which ends at {verdict.head}: it is another match, or steps were cut off"


class _FoldAlone:
    """The state as a replay computes it, with the fold only. It differs if the rules change the state directly."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._state: Any = None

    def add(self, step: Step) -> None:
        try:
            self._state = self._log.fold(self._state, step.number, step.events)
        except CodeError as error:
            raise self._blame_the_rules(f"the fold alone fails: {error}") from error

    def compare(self, live: Any, step: int) -> None:
        """Compare every field, also those that the state's own `==` or `repr` leaves out."""
        for field, folded, played in state_differences(self._state, live):
            sign = f"{field} is {brief(played)} after step {step}, but {brief(folded)} in a replay"
            raise self._blame_the_rules(sign)

    def compare_if_unequal(self, live: Any, step: int) -> None:
        """Call `compare`, unless the state's own `==` finds no difference. That is many times faster."""
        with suppress(RecursionError, ValueError):
            if self._state == live and not equality_ignores_fields(live):
                return
        self.compare(live, step)

    def _blame_the_rules(self, sign: str) -> CodeError:
        game, fault = self._log.game, f"changes the state, which only the fold may do; {sign}"
        if game.file is not None and game.behaviours.rules:
            return CodeError(f"a behaviour or an invariant {fault} (in {self._log.path})", game.file.source.name)
        violation = ContractViolation(f"or another rule or invariant {fault}", game.rules.decide)
        return code_error(violation, f"in {self._log.path}")


def changed_numbers(game: AnyGame, numbers: Value) -> list[Change]:
    """Return the rule numbers that differ from the game's defaults."""
    if game.inputs.numbers is None:
        return []
    return [Change(*difference) for difference in differences(snapshot(numbers), snapshot(read_numbers(game)))]
