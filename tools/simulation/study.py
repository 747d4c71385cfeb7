"""What a study plays, and the totals that come back. Both are small and travel between machines."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from fourheroes.core import Match, Plan, Request, Source, commands, load_game
from fourheroes.core.setup import make_request, setup_dice
from fourheroes.projections import Trial
from fourheroes.replays.saving import log_bytes


@attrs.define
class Totals:
    """Counts only, so the sum is the same in whatever order and batches the matches come in."""

    winners: Counter[int | None] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    trials: Counter[Trial] = attrs.Factory(Counter)

    def count(self, match: Match) -> None:
        events = [event for step in match.journal.steps() for event in step.events]
        self.winners.update(match.game.story.winners(events))
        self.lengths[match.step] += 1
        self.trials.update(match.game.story.trials(events))

    def add(self, other: "Totals") -> None:
        self.winners += other.winners
        self.lengths += other.lengths
        self.trials += other.trials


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

    def seed_of(self, number: int) -> str:
        return f"{self.seed}-{number}"

    def log_name(self, number: int, rules: int) -> str:
        return f"{self.game}-{self.seed_of(number)}{'-against' * rules}.jsonl"

    def requests(self) -> list[Request]:
        game = load_game(self.game)
        return [make_request(game, self.sources, self.seed, self.players, each, **self.options) for each in self.rules]

    def plan(self, request: Request, number: int) -> Plan:
        return load_game(self.game).inputs.prepare(request._replace(dice=setup_dice(self.seed_of(number))))

    def play(self, numbers: range) -> Batch:
        game, started = load_game(self.game), time.perf_counter()
        totals, logs = [Totals() for _ in self.rules], {}
        for rules, request in enumerate(self.requests()):
            for number in numbers:
                plan = self.plan(request, number)
                match = Match.start(game, plan.opening, self.seed_of(number))
                totals[rules].count(match.play_all(commands(match, plan.script)))
                if self.keep_logs:
                    logs[self.log_name(number, rules)] = b"".join(log_bytes(match))
        return Batch(totals, logs, (time.perf_counter() - started) / len(numbers))
