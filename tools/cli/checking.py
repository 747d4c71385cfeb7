"""`check`: a game's invariants, and a user's own, against random matches."""

from tempfile import TemporaryDirectory
from typing import Any

import click

from fourheroes.core import Game, InputError
from fourheroes.core.setup import choose_seed
from fourheroes.replays import save
from fourheroes.replays.writer import unused
from fourheroes.tools.cli import console, options
from fourheroes.tools.user_invariants import UserInvariants


@options.game_command()
@options.game
@options.files
@options.rules
@options.invariants
@click.option("--examples", type=click.IntRange(1), default=200, show_default=True, metavar="N", help="Matches to try.")
@options.seed
@click.option("--log", metavar="LOG", help="Where to save a failing match. By default, under an unused name.")
@options.force
def check(
    game: Game, invariants: str | None, examples: int, seed: str | None, log: str | None, force: bool, **choices: Any
) -> int:
    """Property-test a game's invariants, and save the smallest match that breaks one."""
    try:
        from hypothesis.configuration import set_hypothesis_home_dir

        from fourheroes.tools import testing
    except ImportError:
        raise InputError("check needs Hypothesis: install fourheroes with the extra [testing]") from None
    options.guard(log, invariants, choices["rules"], *choices["files"], force=force)
    own = UserInvariants(invariants).of(game)
    if invariants and not own:
        raise InputError(f"these invariants are for another game, expected GAME = {game.name!r}", invariants)
    chosen = choose_seed(seed)
    if seed is None:
        console.note(f"seed {chosen}")
    # Or Hypothesis would leave a cache in the user's folder.
    with TemporaryDirectory() as cache, console.Progress(f"Checking {game.name}", examples) as progress:
        set_hypothesis_home_dir(cache)
        findings = testing.check(game, own, examples, chosen, progress.update, **choices)
        set_hypothesis_home_dir(None)

    tried = f"{findings.matches:,} match(es) and {findings.steps:,} step(s)"
    if findings.failure is None:
        console.out(f"{game.name}: {len(game.rules.invariants) + len(own)} invariants held over {tried}")
    else:
        console.out(f"{game.name}: FAILED within {tried}: {findings.failure.message}")
        if match := findings.failure.match:
            save(match, path := log or unused(f"{game.name}-failure.jsonl"), force)
            console.out(f"The smallest such match has {match.step} step(s), and is saved in {path}")
    missing = ", ".join(kind.__name__ for kind in findings.never_produced)
    console.out(f"Never produced: {missing}" if missing else "Every type of event was produced.")
    return 1 if findings.failure else 0
