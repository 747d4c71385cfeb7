"""How strong the bots are, and how fair the games."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

from fourheroes.core import Match, Source, commands, load_game, prepare
from fourheroes.events.party import FORMATIONS
from fourheroes.tools.simulation import simulate
from fourheroes.tools.simulation.results import Results
from tests.benchmarks.measure import Row, at_least, at_most

SHARE = "{:.1%}"
LEVELS = (1, 5, 10)


def study(game: str, players: Sequence[str], matches: int, *sources: Source, **options: Any) -> Results:
    return simulate(game, *sources, matches=matches, seed="-".join(players), players=players, **options).results


def duel(game: str, bot: str, opponent: str, matches: int, target: float, **options: Any) -> Row:
    """The bot takes each seat in half of the matches."""
    first = study(game, [bot, opponent], matches // 2, **options)
    second = study(game, [opponent, bot], matches // 2, **options)
    wins, losses = first.wins()[0] + second.wins()[1], first.wins()[1] + second.wins()[0]
    detail = f"{wins} won, {losses} lost, {matches - wins - losses} drawn"
    return at_least(f"`{bot}` beats `{opponent}`", wins / matches, target, SHARE, detail)


def slowest_move(name: str, bot: str, limit: float, **options: Any) -> Row:
    game, times = load_game(name), []
    for seed in range(5):
        plan = prepare(game, seed=seed, players=[bot] * game.seat_count, **options)
        match, started = Match.start(game, plan.opening, seed), time.process_time()
        for command in commands(match):
            times.append(time.process_time() - started)
            if match.play(command).number == 60:
                break
            started = time.process_time()
    return at_most(f"The slowest move of `{bot}`", max(times), limit, "{:.2f} s", f"of {len(times)}")


def _between(what: str, share: float, low: float, high: float) -> Row:
    return Row(what, SHARE.format(share), f"{low:.0%} to {high:.0%}", low <= share <= high)


def skirmish(_: Path) -> Iterator[Row]:
    yield duel("skirmish", "strong", "random", 200, 0.95)
    yield duel("skirmish", "strong", "greedy", 200, 0.65)
    yield slowest_move("skirmish", "strong", 1)


def cards(_: Path) -> Iterator[Row]:
    yield duel("cards", "strong", "random", 1000, 0.75)
    yield duel("cards", "strong", "greedy", 1000, 0.60)
    yield slowest_move("cards", "strong", 0.5)
    for bot in "random", "greedy", "strong":
        results = study("cards", [bot, bot], 1000)
        starter = results.tables()["wins by the starter"]["starter",]
        yield _between(f"The starter wins, between two `{bot}`", starter.successes / starter.trials, 0.45, 0.55)
        yield at_most(f"Draws, between two `{bot}`", results.draws().successes / 1000, 0.02, SHARE)


def party(_: Path) -> Iterator[Row]:
    def wins(level: int, challenge: int, *file: Source, fights: int = 1000) -> float:
        return study("party", ["greedy"], fights, *file, level=level, challenge=challenge, fights=1).wins()[0] / fights

    for level in LEVELS:
        yield _between(f"The default party wins on level {level}", wins(level, 0), 0.60, 0.85)
        yield at_most(f"The same, three levels above {level}", wins(level, 3), 0.35, SHARE)

    # Every mix of classes in every formation, fighters first and mages last, on each level.
    mixes = list(combinations_with_replacement(("fighter", "ranger", "mage"), 3))
    rates = {
        (level, mix, formation): wins(level, 0, _party_file(mix, formation), fights=200)
        for level in LEVELS
        for mix in mixes
        for formation in FORMATIONS
    }
    formations = Counter(max(FORMATIONS, key=lambda f: rates[level, mix, f]) for level in LEVELS for mix in mixes)
    yield _varied("The best formation, over 30 mixes and levels", formations)
    places = [(level, formation) for level in LEVELS for formation in FORMATIONS]
    classes = Counter(
        max(
            ("fighter", "ranger", "mage"), key=lambda kind: sum(rates[level, mix, f] * mix.count(kind) for mix in mixes)
        )
        for level, f in places
    )
    yield _varied("The class that adds most wins, over 12 formations and levels", classes)


def _varied(what: str, best: Counter[str]) -> Row:
    return Row(what, ", ".join(f"{name} {count}" for name, count in best.most_common()), "more than one", len(best) > 1)


def _party_file(mix: Sequence[str], formation: str) -> Source:
    members = "".join(f'[[members]]\nname = "{place}"\nkind = "{kind}"\n' for place, kind in enumerate(mix))
    return Source("party.toml", f'formation = "{formation}"\n{members}')
