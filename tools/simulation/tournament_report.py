"""A tournament's standings as a ranking: for people, and as JSON."""

from collections import Counter
from typing import Any

from fourheroes.projections import counted
from fourheroes.tools.simulation.estimates import Interval, ends, rounded
from fourheroes.tools.simulation.ratings import fit, with_intervals_of_shares
from fourheroes.tools.simulation.report import (
    Cell,
    Column,
    Report,
    Reportable,
    Table,
    facts_on_numbers,
    symmetric_scale,
    with_interval,
)
from fourheroes.tools.simulation.round_robin import Tournament
from fourheroes.tools.simulation.setting import SEEDS_TO_ASSUME_DETERMINISM
from fourheroes.tools.simulation.standings import Standings

RATINGS = (
    "Elo above the average of these players: with 200 more, one wins about three matches in four. A rating counts "
    "who scores more, and not by how much. A forfeit counts as a loss there, and not in the mean score."
)
CROSS_TABLE = "The share of the points that the row took from the column, and its wins, draws and losses."
NO_CHANCE = "There is no chance here: every seed gives the same matches, so no rating has an interval."


class Ranking(Reportable):
    """The result of `tournament`. Print it to read the report, or display it in a notebook to see charts."""

    def __init__(self, tournament: Tournament, standings: Standings) -> None:
        self._tournament = tournament
        self._standings = standings
        self._names = _distinct([player.name or player.as_typed for player in tournament.players])
        self._ratings = fit(len(self._names), standings.pairs, standings.moments)
        self._is_clear = tournament.until_clear and standings.shares.is_clear()
        if tournament.until_clear:
            self._ratings = with_intervals_of_shares(self._ratings, standings.shares.interval())
        self._order = sorted(range(len(self._names)), key=lambda player: -round(self._ratings[player].elo, 6))
        self._seeds = standings.moments.count
        self._has_no_chance = (
            self._seeds * tournament.matches_per_seed >= SEEDS_TO_ASSUME_DETERMINISM and not standings.has_variety
        )

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each player, the best first, for example to make a `pandas.DataFrame`.

        The keys are "name", "elo" (the rating), "low" and "high" (its 95% interval), "score" (the mean score) and
        "forfeits".
        """
        return [
            {
                "name": self._names[player],
                "elo": rounded(self._ratings[player].elo, 1),
                **ends(self._interval(player), 1),
                "score": rounded(self._mean_score(player)),
                "forfeits": self._standings.forfeits[player],
            }
            for player in self._order
        ]

    def as_json(self) -> dict[str, Any]:
        """Return the results as a dict, in the form in which the command prints them with `--json`."""
        setting = self._tournament.setting
        pairings = [
            {"first": self._names[one], "second": self._names[other], **self._record(one, other)}
            for one, other in self._standings.pairs
        ]
        played = {"played": self._standings.matches, "chance": not self._has_no_chance}
        if self._tournament.until_clear:
            played["clear"] = self._is_clear
        return {"game": setting.game.name, "seed": setting.seed, **played, "ratings": self.rows(), "pairings": pairings}

    def report(self) -> Report:
        setting, matches = self._tournament.setting, counted(self._standings.matches, "match", "matches")
        facts = [("Players", ", ".join(player.as_typed for player in self._tournament.players))]
        facts += [*setting.inputs_in_words(), ("Rule numbers", setting.rules_file or "default rules")]
        facts += facts_on_numbers(setting)
        facts.append(("Seeds", f"{self._seeds:,}, each played from all {self._tournament.seats} seats"))
        for player, what in sorted(self._standings.first_forfeits.items()):
            facts.append((f"First forfeit of {self._names[player]}", what))
        title = f"{setting.game.name}: a tournament of {matches} from seed {setting.seed}"
        if not self._has_no_chance:
            title += "; ratings with 95% intervals"
        if self._is_clear:
            title += "; stopped when the order was clear"
        elif self._seeds < self._tournament.seeds:
            title += "; stopped early"
        return Report(title, self._finding(), facts, self._command(), [self._rating_table(), self._cross_table()])

    def _command(self) -> str:
        setting, seats = self._tournament.setting, self._tournament.seats
        more = {
            "matches": self._tournament.seeds * self._tournament.matches_per_seed,
            "seats": seats if seats > 2 else None,
            "seed": setting.seed,
            "until_clear": self._tournament.until_clear,
        }
        return setting.command("tournament", self._tournament.players, **more)

    def _interval(self, player: int) -> Interval | None:
        return None if self._has_no_chance else self._ratings[player].interval

    def _mean_score(self, player: int) -> float | None:
        count = self._standings.scored[player]
        return self._standings.score_sums[player] / count if count else None

    def _record(self, one: int, other: int) -> dict[str, int]:
        counts = [self._standings.results[min(one, other), max(one, other), points] for points in (2, 1, 0)]
        return dict(zip(("wins", "draws", "losses"), counts if one < other else reversed(counts), strict=True))

    def _elo_cell(self, player: int) -> Cell:
        elo, interval = self._ratings[player].elo, self._interval(player)
        return Cell(with_interval(f"{round(elo):+}", interval, "+z.0f"), elo, interval)

    def _finding(self) -> str:
        if not self._seeds:
            return "No match was played."
        first, second = self._order[:2]
        top, runner_up = self._interval(first), self._interval(second)
        finding = f"{self._names[first]} rates highest, at {self._elo_cell(first).text}"
        if abs(self._ratings[first].elo - self._ratings[second].elo) < 0.5:
            finding = f"{self._names[first]} and {self._names[second]} are level, at {self._elo_cell(first).text}."
        elif top is not None and runner_up is not None and top[0] <= runner_up[1]:
            finding += f", but that may be chance: its interval overlaps that of {self._names[second]}."
        else:
            finding += f", ahead of {self._names[second]}."
        for player, count in sorted(self._standings.forfeits.items()):
            finding += f" {self._names[player]} forfeited {counted(count, 'match', 'matches')}."
        return f"{NO_CHANCE} {finding}" if self._has_no_chance else finding

    def _rating_table(self) -> Table:
        rows = []
        for player in self._order:
            score = self._mean_score(player)
            others = [Cell("none" if score is None else f"{score:+.3f}"), Cell(f"{self._standings.forfeits[player]:,}")]
            rows.append((self._names[player], [self._elo_cell(player), *others]))
        elo = Column("Elo", symmetric_scale([cells[0] for _, cells in rows]))
        return Table("Ratings", [elo, Column("mean score"), Column("forfeits")], rows, RATINGS)

    def _cross_table(self) -> Table:
        def cell(one: int, other: int) -> Cell:
            wins, draws, losses = self._record(one, other).values()
            if not wins + draws + losses:
                return Cell("-")
            return Cell(f"{(wins + draws / 2) / (wins + draws + losses):.1%} ({wins}-{draws}-{losses})")

        rows = [(self._names[one], [cell(one, other) for other in self._order]) for one in self._order]
        return Table("Cross table", [Column(self._names[player]) for player in self._order], rows, CROSS_TABLE)


def _distinct(names: list[str]) -> list[str]:
    """Number the names that come more than once, as when a bot plays itself."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} #{seen[name]}" if names.count(name) > 1 else name)
    return distinct
