"""What a study plays, and the totals that come back. Both are small and can be sent between machines."""

from collections import Counter, defaultdict
from collections.abc import Generator, Mapping, Sequence
from typing import Any

import attrs

from fourheroes.core import AnyGame, CodeError, Match
from fourheroes.core.bots.players import Players, check_players
from fourheroes.core.setup import File, check_seed, choose_seed, read_files
from fourheroes.core.workers.runners import Runner
from fourheroes.projections.projection import EVENTS
from fourheroes.replays.saving import log_bytes
from fourheroes.tools.simulation.estimates import Tally
from fourheroes.tools.simulation.setting import Batch, Setting, Variety, check_match_count

Key = tuple[str, tuple[str, ...]]
"""A table's title, and a row of it."""

OUTCOMES = "outcomes"
DRAWS = "draws"
SCORES = ""
"""Scores are kept like a table, under a title that no game uses."""

LENGTH: Key = (" ", ())
"""The number of steps is kept like a row, under a key that no game uses."""


@attrs.define
class Totals:
    """The totals of a study. They are only counts, so the order and the batching of the matches do not matter.

    Each list has an entry for each set of rule numbers.
    """

    lengths: list[Counter[int]]
    varieties: list[Variety]
    rows: dict[Key, Tally] = attrs.Factory(dict)

    @classmethod
    def empty(cls, sets: int) -> "Totals":
        return cls([Counter() for _ in range(sets)], [Variety() for _ in range(sets)])

    def row(self, key: Key) -> Tally:
        if key not in self.rows:
            self.rows[key] = Tally.empty(len(self.lengths))
        return self.rows[key]

    def add(self, other: "Totals") -> None:
        for rules, lengths in enumerate(other.lengths):
            self.lengths[rules] += lengths
            self.varieties[rules].add(other.varieties[rules])
        for key, tally in other.rows.items():
            self.row(key).add(tally)


@attrs.frozen
class Study:
    """A balance study: the settings in which each seed is played."""

    settings: Sequence[Setting]
    """Each seed is played once in each of these. They differ in their rule numbers."""

    seeds: int
    keep_logs: bool = False

    @classmethod
    def of(
        cls,
        game: AnyGame,
        files: Sequence[File],
        matches: int,
        seed: str | int | None,
        players: Players | None,
        rules: File | None,
        against: File | None,
        move_time: float | None,
        keep_logs: bool,
        options: Mapping[str, Any],
    ) -> "Study":
        """Read and check the inputs of a study, so that bad ones are refused before any match is played."""
        seed, sources = choose_seed(seed), read_files(game, files)
        seated = None if players is None else check_players(game, players, move_time)
        rule_files = [rules] if against is None else [rules, against]
        settings = [Setting.of(game, seed, sources, seated, each, move_time, **options) for each in rule_files]
        check_seed(settings[0].seed_of(check_match_count(matches)))
        return cls(settings, matches, keep_logs)

    def batches(self, runner: Runner) -> Generator[Batch[Totals], None, None]:
        return runner.batches(self.play, range(self.seeds), self.seeds)

    def play(self, numbers: Sequence[int]) -> Batch[Totals]:
        requests = [setting.checked_request() for setting in self.settings]
        totals, logs = Totals.empty(len(self.settings)), {}
        # Many seeds give a row the same few numbers, so they are counted first.
        seen: Counter[tuple[Key, tuple[int, ...]]] = Counter()
        for number in numbers:
            values: dict[Key, list[int]] = defaultdict(lambda: [0] * (2 * len(self.settings)))
            for rules, (setting, request) in enumerate(zip(self.settings, requests, strict=True)):
                try:
                    with setting.describing_failures(number):
                        match = setting.start(request, number, setting.players).play_out()
                        _count(match, rules, totals, values)
                except CodeError as error:
                    error.repeat = setting.run_command(number, setting.players)
                    raise
                if self.keep_logs:
                    logs[setting.log_name(number, "-against" if rules else "")] = b"".join(log_bytes(match))
            seen.update((key, tuple(row)) for key, row in values.items())
        for (key, row), times in seen.items():
            totals.row(key).take(row, times)
        return Batch(totals, logs)

    def is_log_name(self, name: str) -> bool:
        return self.settings[0].is_log_name(name, "(-against)?")


def _count(match: Match, rules: int, totals: Totals, values: dict[Key, list[int]]) -> None:
    """Add a match to the totals, and its successes and trials to the values of its seed."""

    def add(table: str, row: tuple[str, ...], successes: int, trials: int = 1) -> None:
        sums = values[table, row]
        sums[2 * rules] += successes
        sums[2 * rules + 1] += trials

    statistics, events = match.game.statistics, match.project(EVENTS).value
    totals.lengths[rules][match.step] += 1
    add(*LENGTH, match.step)
    totals.varieties[rules].note(events)
    if winners := statistics.winners(events):
        for side in range(1, len(statistics.sides(match.opening)) + 1):
            add(OUTCOMES, (str(side),), winners.count(side), len(winners))
        add(OUTCOMES, (DRAWS,), winners.count(None), len(winners))
    for seat, score in enumerate(match.scores or (), 1):
        add(SCORES, (str(seat),), score)
    for trial in statistics.trials(events):
        add(trial.table, trial.row, int(trial.success))
