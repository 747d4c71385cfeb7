"""The data that the replay page of a log shows."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from fourheroes.core import CodeError, InputError
from fourheroes.events import Step
from fourheroes.projections import printable
from fourheroes.replays import Damage, Log, LogError, Verdict
from fourheroes.tools.viewer.findings import check, findings
from fourheroes.tools.viewer.storyboard import Json, Storyboard

MOST_STEPS = 5_000
MOST_EVENTS = 500_000
MOST_PIECES = 1_000_000
"""The limit on the pieces drawn, summed over all the steps."""

MOST_EARLIER_EVENTS = 20_000
"""How many events from before an extract the page holds for its explanations. In a long match they could be most."""


class TooLarge(LogError):
    """More steps than one page can show."""

    last_step_that_fits = 0


def content(log: Log, first: int, last: int | None) -> Json:
    """Return the page's data. For a damaged log, it contains the steps before the damage."""
    last_whole = _check_size(log, first, last)
    storyboard = Storyboard(log.game)
    verdict, steps = _checked_steps(log, storyboard, first, last_whole if last is None else min(last, last_whole))
    if not steps:
        raise verdict.problem or log.reader.no_such_step(first, last_whole)
    shown = range(first, steps[-1]["number"] + 1)
    if verdict.problem is not None and shown[-1] != last:
        last_whole = shown[-1]
    return {
        **storyboard.head(),
        "title": printable(f"{log.game.name}: {Path(str(log.path)).name}"),
        "findings": [finding._asdict() for finding in findings(log, verdict, shown, last_whole)],
        "fault": verdict.problem and _fault(log, verdict, verdict.problem, shown),
        "extent": _extent(shown, last_whole, steps[-1]["over"]),
        "earlier": list(_earlier_events(storyboard, steps)),
        "steps": steps,
    }


def _extent(shown: range, last_whole: int, is_over: bool) -> str:
    """Return the note after "Step 3 of 12", so that nobody mistakes a part for the whole match."""
    if shown[-1] < last_whole:
        return " (extract)"
    return "" if is_over else " (unfinished)"


def _check_size(log: Log, first: int, last: int | None) -> int:
    """Return the log's last complete step. Raise an error if the range is too large or is not in the log."""
    events, step = 0, -1
    try:
        for frame in log.reader.frames():
            step = frame.start.step
            if step < first or (last is not None and step > last):
                continue
            events += len(frame.lines)
            if step > first and (events > MOST_EVENTS or step - first > MOST_STEPS):
                raise _too_large(log, first, step - 1)
    except Damage:
        return step
    if (wanted := first if last is None else last) > step:
        raise log.reader.no_such_step(wanted, step)
    return step


def _too_large(log: Log, first: int, fits: int) -> TooLarge:
    limits = f"{MOST_STEPS:,} steps, {MOST_EVENTS:,} events and {MOST_PIECES:,} pieces drawn"
    error = TooLarge(f"too large for one page ({limits} at most); try a range: --steps {first}-{fits}", log.path)
    error.last_step_that_fits = fits
    return error


def _checked_steps(log: Log, storyboard: Storyboard, first: int, last: int) -> tuple[Verdict, list[Json]]:
    """Check the whole log, and draw some of its steps in the same pass."""
    shown: list[Json] = []
    drawn, done = 0, -1

    def draw(step: Step) -> None:
        nonlocal drawn, done
        if step.number < first:
            storyboard.apply(step)
        elif step.number <= last:
            shown.append(storyboard.add(step))
            drawn += len(shown[-1]["pieces"])
            if drawn > MOST_PIECES and step.number > first:
                raise _too_large(log, first, step.number - 1)
        done = step.number

    verdict = check(log, draw)
    if done < last:
        # The steps from a fault on are still shown, as far as they can be read and drawn.
        with suppress(Damage, CodeError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError):
            for step in islice(log.steps(last), done + 1, None):
                draw(step)
    return verdict, shown


def _fault(log: Log, verdict: Verdict, problem: InputError, shown: range) -> Json | None:
    """Return the line to mark, with its event if the page has that. A fault outside an extract has no mark."""
    step, seq = 0 if verdict.step is None else verdict.step + 1, None
    if step not in range(shown.start, shown.stop + 1):
        return None
    with suppress(Damage):
        for frame in log.reader.frames():
            if frame.start.step == step and step in shown:
                # A bad command is marked on its step's first event.
                before = sum(frame.line_number(place) <= (problem.line or 0) for place in frame.event_lines)
                seq = frame.start.seq + max(0, before - 1)
                break
    return {"line": problem.line, "text": printable(problem.problem), "step": step, "seq": seq}


def _earlier_events(storyboard: Storyboard, steps: list[Json]) -> Iterator[tuple[Any, ...]]:
    """Yield the events before an extract that its explanations refer to: those that they name directly first."""
    waiting = deque(event for step in steps for event in step["events"] if steps[0]["number"])
    first_seq, found = steps[0]["events"][0][0], set[int]()
    while waiting and len(found) < MOST_EARLIER_EVENTS:
        _, _, _, cause, _, evidence, _ = waiting.popleft()
        for seq in evidence if cause is None else [*evidence, cause]:
            if seq < first_seq and seq not in found:
                found.add(seq)
                waiting.append(storyboard.event(storyboard.history.event(seq)))
                yield waiting[-1]
