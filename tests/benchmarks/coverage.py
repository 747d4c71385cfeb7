"""How often the 95% intervals of repeated studies and tournaments hold the truth."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from fourheroes.core import Source
from fourheroes.core.bots.players import check_player
from fourheroes.tools.simulation.estimates import Interval, Rate
from fourheroes.tools.simulation.results import Results
from fourheroes.tools.simulation.round_robin import Tournament
from fourheroes.tools.simulation.setting import Setting
from fourheroes.tools.simulation.standings import Standings
from fourheroes.tools.simulation.study import OUTCOMES, Study
from fourheroes.tools.simulation.tournament_report import Ranking
from tests.benchmarks import toss
from tests.benchmarks.measure import Row, at_most
from tests.unlisted import unlisted

REPEATS = 2000
STUDY_SEEDS = 100
TOURNAMENT_SEEDS = 30
LOWEST, HIGHEST = 0.93, 0.97

CHANGED = Source("changed.toml", "edge = 20\naim = 80\n")
TWISTED = Source("twisted.toml", "twist = 15\n")
PLAIN_WILSON = "Table: all shots, if each were independent"
FALSE_ALARM = "A study with no true change calls a row clear"

Findings = Iterator[tuple[str, bool]]
Experiment = Callable[[int], Findings]
"""Given the number of a repeat, it plays seeds that no other repeat has."""


def _setting(seed: str, rules: Source | None = None) -> Setting:
    return Setting.of(toss.GAME, seed, players="fair,fair", rules=rules)


def _seeds(repeat: int, count: int) -> range:
    return range(repeat * count, (repeat + 1) * count)


def _holds(interval: Interval | None, truth: float) -> bool:
    return interval is not None and interval[0] <= truth <= interval[1]


def _results(study: Study, repeat: int) -> Results:
    results = Results(study)
    results.totals.add(study.play(_seeds(repeat, STUDY_SEEDS)).totals)
    return results


def _truths(setting: Setting) -> dict[str, float]:
    """Return the true value of each row of a study's tables, in their order, and then of the first seat's score."""
    numbers = setting.numbers
    assert isinstance(numbers, toss.Numbers)
    outcomes = zip(("first seat wins", "second seat wins", "draws"), toss.true_outcomes(numbers), strict=True)
    truths = {f"Outcome: {name}": truth for name, truth in outcomes}
    truths |= {f"Table: shots, {row}": toss.true_hit_rate(numbers, row) for row in sorted(toss.ROWS)}
    return truths | {"Mean score": toss.true_score(numbers)}


def studies() -> Experiment:
    study = Study([_setting("study"), _setting("study", CHANGED)], seeds=0)
    before, after = map(_truths, study.settings)

    def experiment(repeat: int) -> Findings:
        results = _results(study, repeat)
        tables, changes = results.tables(), results.changes()
        rates = [*tables[OUTCOMES].values(), *tables[toss.TABLE].values()]
        intervals = [rate.interval for rate in rates] + [results.scores()[0].interval]
        for name, interval in zip(before, intervals, strict=True):
            yield name, _holds(interval, before[name])
        paired = [*changes[OUTCOMES].values(), *changes[toss.TABLE].values(), results.score_changes()[0]]
        for name, change in zip(before, paired, strict=True):
            yield f"{name}, paired change", _holds(change.interval, after[name] - before[name])
        shots = tables[toss.TABLE]["all",]
        yield PLAIN_WILSON, _holds(Rate(shots.successes, shots.trials).interval, before["Table: shots, all"])

    return experiment


def tournaments() -> Experiment:
    tournament = Tournament(_setting("tournament"), [check_player(toss.GAME, bot) for bot in toss.STRENGTHS], matches=0)

    def experiment(repeat: int) -> Findings:
        standings = Standings(len(tournament.players))
        for batch in tournament.play([(number, tournament.seatings) for number in _seeds(repeat, TOURNAMENT_SEEDS)]):
            standings.add_seed(batch.totals)
        ranking = Ranking(tournament, standings)
        ratings = {rating["name"]: (rating["low"], rating["high"]) for rating in ranking.as_json()["ratings"]}
        for bot in toss.STRENGTHS:
            yield f"Elo: {bot}", _holds(ratings[bot], toss.true_elo(bot))

    return experiment


def false_alarms() -> Experiment:
    study = Study([_setting("no-change"), _setting("no-change", TWISTED)], seeds=0)

    def experiment(repeat: int) -> Findings:
        results = _results(study, repeat)
        changes = [change for rows in results.changes().values() for change in rows.values()]
        yield FALSE_ALARM, any(change.clear for change in changes + results.score_changes())

    return experiment


def shares(kinds: Iterable[Callable[[], Experiment]], repeats: int) -> dict[str, float]:
    """Return the share of the repeats in which each finding is true."""
    counts: Counter[str] = Counter()
    with unlisted(toss.GAME):
        for kind in kinds:
            experiment = kind()
            for repeat in range(repeats):
                for name, is_true in experiment(repeat):
                    counts[name] += is_true
    return {name: count / repeats for name, count in counts.items()}


def coverage(_: Path) -> Iterator[Row]:
    measured = shares([studies, tournaments, false_alarms], REPEATS)
    plain, alarms = measured.pop(PLAIN_WILSON), measured.pop(FALSE_ALARM)
    for name, share in measured.items():
        yield Row(name, f"{share:.1%}", f"{LOWEST:.0%} to {HIGHEST:.0%}", LOWEST <= share <= HIGHEST)
    yield Row(PLAIN_WILSON, f"{plain:.1%}")
    yield at_most(FALSE_ALARM, alarms, 0.05, "{:.1%}")
