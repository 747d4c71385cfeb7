"""Checking a log: its chain, its types, the rules and the invariants."""

from collections.abc import Iterable
from typing import Any

import attrs

from fourheroes.core import CodeError, InputError, Invariant
from fourheroes.core.failures import BrokenPromise, code_error
from fourheroes.core.invariants import Invariants
from fourheroes.core.setup import read_numbers
from fourheroes.events import Step
from fourheroes.events.errors import brief
from fourheroes.projections.snapshot import differences, snapshot
from fourheroes.replays.files import FilePath
from fourheroes.replays.framing import Damage, Frame
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.rerunning import Change, rerun, rule_versions, suspecting_forgery


@attrs.define
class Verdict:
    """What `verify` found. The figures are for the steps that passed."""

    game: str
    problem: InputError | None = None
    step: int | None = None
    events: int = 0
    head: str | None = None
    finished: bool = False
    changed_numbers: list[Change] = attrs.Factory(list)
    invariants: int = 0
    """How many of the game's invariants were run after each step."""

    user_invariants: int = 0
    """How many of the caller's were."""

    @property
    def ok(self) -> bool:
        return self.problem is None


def verify(log: Log | FilePath, head: str | None = None, invariants: Iterable[Invariant[Any]] = ()) -> Verdict:
    """Check a log's chain, types, rules and invariants, with any of your own, and that it ends at `head`.

    A fault in the log is the verdict's `problem`. A file that is no log at all raises a LogError, and a rule or an
    invariant that cannot be run raises a CodeError.
    """
    log = as_log(log)
    verdict, checks = Verdict(log.game.name), Invariants(log.game.rules.invariants, invariants)
    same_rules = log.header.rules == log.game.rules.version

    def refuse_torn(lines: range) -> None:
        problem = f"lines {lines.start} to {lines[-1]} are a torn write, with no Commit; resume sets them aside"
        raise Damage(problem, log.path, lines.start)

    try:
        if same_rules:
            folded = _FoldAlone(log)
            for frame, position in rerun(log, refuse_torn):
                folded.add(position.last)
                verdict.invariants, verdict.user_invariants = len(checks.games), len(checks.users)
                if violation := checks.first_violation(position.state, position.last):
                    raise Damage(f"after step {frame.start.step}, {violation}", log.path, frame.end.line)
                _count(verdict, log, frame, position.last)
            folded.compare(position.state)
        else:
            with suspecting_forgery(log):
                last = log.at().step
            frame = log.last_frame(refuse_torn)
            verdict.changed_numbers = changed_numbers(log)
            _count(verdict, log, frame, last)
        if head is not None and head.strip().lower() != verdict.head:
            raise Damage(f"the head is {verdict.head}, expected {head}", log.path, frame.end.line)
        if not same_rules:
            raise Damage(f"the chain holds, but the rules were not checked: {rule_versions(log)}", log.path, 1)
    except Damage as damage:
        verdict.problem = damage
    return verdict


class _FoldAlone:
    """The state as a replay gets it, without the rules. It differs if they change the state behind the fold's back."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._state: Any = None

    def add(self, step: Step) -> None:
        try:
            self._state = self._log.fold(self._state, step.number, step.events)
        except CodeError as error:
            raise self._blame_the_rules(f"the fold alone fails: {error}") from error

    def compare(self, live: Any) -> None:
        if self._state != live:
            for field, folded, played in differences(snapshot(self._state), snapshot(live)):
                raise self._blame_the_rules(f"{field} ends as {brief(played)}, but as {brief(folded)} in a replay")

    def _blame_the_rules(self, sign: str) -> CodeError:
        problem = f"or another rule or invariant changes the state, which only the fold may do; {sign}"
        return code_error(BrokenPromise(problem, self._log.game.rules.decide), f"in {self._log.path}")


def _count(verdict: Verdict, log: Log, frame: Frame, step: Step) -> None:
    if step.number == 0:
        verdict.changed_numbers = changed_numbers(log)
    verdict.step, verdict.events, verdict.head = step.number, frame.end.seq, frame.end.hash
    verdict.finished = step.ending is not None


def changed_numbers(log: Log) -> list[Change]:
    """Return the rule numbers of a log that are not the game's defaults."""
    if log.game.inputs.numbers is None:
        return []
    recorded, defaults = snapshot(log.opening.numbers), snapshot(read_numbers(log.game))
    return [Change(*difference) for difference in differences(recorded, defaults)]
