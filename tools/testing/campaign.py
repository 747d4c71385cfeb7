"""Checking a game for a given time in several processes, by running many checks with different seeds."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import contextmanager, suppress
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from hypothesis.configuration import set_hypothesis_home_dir

from fourheroes.core import AnyGame, CodeError, Invariant
from fourheroes.core.workers.processes import process_pool
from fourheroes.tools.testing.properties import Failure, Findings, check
from fourheroes.tools.user_invariants import UserInvariants


class CheckRequest(NamedTuple):
    """The description of a check. It names the file of invariants, so that another process can load them."""

    game: AnyGame
    invariants: str | None
    examples: int
    choices: Mapping[str, Any]

    def run(
        self,
        own: Sequence[Invariant[Any]],
        seed: str,
        on_match: Callable[[int], object] = lambda count: None,
        seconds: float | None = None,
    ) -> Findings:
        """Run one check. `own` holds the functions of the file of invariants, as this process has loaded them."""
        with without_a_cache():
            return check(self.game, own, self.examples, seed, on_match, seconds, **self.choices)


@contextmanager
def without_a_cache() -> Iterator[None]:
    """Keep Hypothesis from leaving a cache in the user's folder."""
    with TemporaryDirectory() as cache:
        set_hypothesis_home_dir(cache)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


class _FailureFound(Exception):
    """Raised at the first failure, to end the other processes at once."""


def campaign(
    request: CheckRequest, seed: str, seconds: float, jobs: int, on_time: Callable[[int], object]
) -> tuple[Findings, str | None]:
    """Return the combined findings of all checks, and the seed that reproduces a failure if there is one."""
    total, failing_seed = Findings(never_produced=list(request.game.events)), None
    seeds = (f"{seed}-{number}" for number in count(1))
    started = time.monotonic()
    with suppress(_FailureFound), process_pool(jobs) as pool:
        running = {pool.submit(_run, request, next(seeds), seconds) for _ in range(jobs)}
        while running:
            done, running = wait(running, timeout=0.5, return_when=FIRST_COMPLETED)
            elapsed = time.monotonic() - started
            on_time(int(min(elapsed, seconds)))
            for future in done:
                used_seed, findings = future.result()
                total.matches += findings.matches
                total.steps += findings.steps
                total.never_produced = [kind for kind in total.never_produced if kind in findings.never_produced]
                if findings.failure is not None:
                    total.failure, failing_seed = findings.failure, used_seed
                    raise _FailureFound
                if elapsed < seconds:
                    running.add(pool.submit(_run, request, next(seeds), seconds - elapsed))
    return total, failing_seed


def _run(request: CheckRequest, seed: str, seconds: float) -> tuple[str, Findings]:
    """Run one check. A match cannot be sent between processes, so a failure keeps only its message."""
    try:
        own = UserInvariants(request.invariants).of(request.game) if request.invariants else []
        findings = request.run(own, seed, seconds=seconds)
    except CodeError as error:
        return seed, Findings(failure=Failure(str(error), None))
    if findings.failure is not None:
        findings.failure = findings.failure._replace(match=None)
    return seed, findings
