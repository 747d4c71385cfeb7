"""The results of a tournament's matches, and their totals."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from fourheroes.tools.simulation.moments import Moments
from fourheroes.tools.simulation.sequential import Shares

Seating = tuple[int, ...]
"""The player in each seat, by its index in the tournament's list."""


class Outcome(NamedTuple):
    """What a tournament needs to know of one match, whether it has just been played or comes from a kept log."""

    scores: tuple[int, ...]
    fingerprint: bytes
    """A hash of its events. It is empty if an earlier seed has already shown that the seed matters."""

    forfeiting_seat: int | None = None
    fault: str = ""
    """A description of the forfeit."""


class Standings:
    """The totals of a tournament, by player index. Call `add_seed` for each seed, in order."""

    def __init__(self, players: int) -> None:
        self.pairs = list(combinations(range(players), 2))
        self.moments = Moments(2 * len(self.pairs))
        """The sums over the seeds of two values for each pair: its first player's half points, and its games."""

        self.shares = Shares()
        """The first pair's share of the points in each seed, for the sequential test."""

        self.matches = 0
        self.results: Counter[tuple[int, int, int]] = Counter()
        """How often the first player of a pair has had 0, 1 or 2 half points against the second."""

        self.score_sums: Counter[int] = Counter()
        self.scored: Counter[int] = Counter()
        self.forfeits: Counter[int] = Counter()
        self.first_forfeits: dict[int, str] = {}
        self.has_variety = False
        """Whether two seeds have given different events for the same seating."""

        self._first_fingerprints: dict[Seating, bytes] = {}

    def add_seed(self, outcomes: Mapping[Seating, Outcome]) -> None:
        results = [result for seating, outcome in outcomes.items() for result in _half_points(seating, outcome)]
        self.results.update(results)
        sums = {pair: [0, 0] for pair in self.pairs}
        for one, other, half_points in results:
            sums[one, other][0] += half_points
            sums[one, other][1] += 1
        values = [value for pair in sums.values() for value in pair]
        self.moments.take(values)
        if values[1]:
            self.shares[values[0] / (2 * values[1])] += 1
        for seating, outcome in outcomes.items():
            self._add_match(seating, outcome)

    def _add_match(self, seating: Seating, outcome: Outcome) -> None:
        self.matches += 1
        self.has_variety |= outcome.fingerprint != self._first_fingerprints.setdefault(seating, outcome.fingerprint)
        if outcome.forfeiting_seat is not None:
            player = seating[outcome.forfeiting_seat - 1]
            self.forfeits[player] += 1
            self.first_forfeits.setdefault(player, outcome.fault)
            return
        for player, score in zip(seating, outcome.scores, strict=True):
            self.score_sums[player] += score
            self.scored[player] += 1


def _half_points(seating: Seating, outcome: Outcome) -> Iterator[tuple[int, int, int]]:
    """Yield each pair of players in a match, with the first one's half points: 2 for a higher score, 1 for a tie.

    A seat that forfeits loses to each of the others, who get no result against each other.
    """
    for (seat, player), (other_seat, other) in combinations(enumerate(seating, 1), 2):
        if player == other or outcome.forfeiting_seat not in (None, seat, other_seat):
            continue
        lead = outcome.scores[seat - 1] - outcome.scores[other_seat - 1]
        half_points = 1
        if lead != 0:
            half_points = 2 if lead > 0 else 0
        yield (player, other, half_points) if player < other else (other, player, 2 - half_points)
