"""What a study plays, and the totals that come back. Both are small and travel between machines."""

import re
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from fourheroes.core import CodeError, InputError, Match, Plan, Request, Source, load_game
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.core.setup import make_request, setup_dice
from fourheroes.projections import Trial
from fourheroes.replays.saving import log_bytes
from fourheroes.tools.repeating import command_line


@attrs.define
class Totals:
    """Counts only, so the sum is the same in whatever order and batches the matches come in."""

    winners: Counter[int | None] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    trials: Counter[Trial] = attrs.Factory(Counter)
    scores: Counter[tuple[int, int]] = attrs.Factory(Counter)
    """In how many matches a seat has had a score."""

    def count(self, match: Match) -> None:
        events = [event for step in match.journal.steps() for event in step.events]
        self.winners.update(match.game.statistics.winners(events))
        self.scores.update(enumerate(match.scores or (), 1))
        self.lengths[match.step] += 1
        self.trials.update(match.game.statistics.trials(events))

    def add(self, other: "Totals") -> None:
        self.winners += other.winners
        self.lengths += other.lengths
        self.trials += other.trials
        self.scores += other.scores


class Batch(NamedTuple):
    totals: list[Totals]
    """One for each set of rule numbers."""

    logs: dict[str, bytes]
    seconds_a_match: float


@attrs.frozen
class Study:
    """Files travel as their text, so a worker needs no shared disk."""

    game: str
    seed: str
    sources: Sequence[Source] = ()
    players: Sequence[str] | None = None
    options: Mapping[str, Any] = attrs.Factory(dict)
    rules: Sequence[Source | None] = (None,)
    """Each match is played once under each of these; None is the defaults."""

    keep_logs: bool = False

    def seed_of(self, number: int | str) -> str:
        return f"{self.seed}-{number}"

    def log_name(self, number: int, rules: int) -> str:
        suffix = "-against" if rules else ""
        return f"{self.game}-{self.seed_of(number)}{suffix}.jsonl"

    def writes(self, name: str, matches: int) -> bool:
        """Tell whether this is the name of the log of one of the study's first matches."""
        found = re.search(r"-([0-9]+)(-against)?\.jsonl$", name)
        if found is None or int(found[1]) >= matches:
            return False
        return any(name == self.log_name(int(found[1]), rules) for rules in range(len(self.rules)))

    def run_command(self, number: int | str, rules: int) -> str:
        """Return the `run` command that plays one match of the study."""
        numbers = self.rules[rules]
        choices = {"seed": self.seed_of(number), "players": self.players, "rules": numbers and numbers.name}
        return command_line(["run", self.game, *(source.name for source in self.sources)], {**choices, **self.options})

    def requests(self) -> list[Request]:
        game = load_game(self.game)
        return [make_request(game, self.sources, self.seed, self.players, each, **self.options) for each in self.rules]

    def plan(self, request: Request, number: int) -> Plan:
        return load_game(self.game).plan(request._replace(dice=setup_dice(self.seed_of(number))))

    def play(self, numbers: range) -> Batch:
        started = time.perf_counter()
        totals, logs = [Totals() for _ in self.rules], {}
        for rules, request in enumerate(self.requests()):
            for number in numbers:
                try:
                    match = self._play_one(request, number, totals[rules])
                except CodeError as error:
                    error.repeat = self.run_command(number, rules)
                    raise
                if self.keep_logs:
                    logs[self.log_name(number, rules)] = b"".join(log_bytes(match))
        return Batch(totals, logs, (time.perf_counter() - started) / len(numbers))

    def _play_one(self, request: Request, number: int, totals: Totals) -> Match:
        game, seed = load_game(self.game), self.seed_of(number)
        try:
            plan = self.plan(request, number)
            match = Match.start(game, plan.opening, seed, script=plan.script).play_out()
            totals.count(match)
        except InputError:
            raise
        except FAILURES as error:
            # It is described here, as its traceback would not reach the process that reports it.
            raise code_error(error, f"in the match with the seed {seed}") from error
        return match
