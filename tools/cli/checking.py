"""`check`: a game's invariants, and a user's own, against random matches."""

from tempfile import TemporaryDirectory
from typing import Any

import click

from fourheroes.core import AnyGame, InputError
from fourheroes.core.setup import choose_seed
from fourheroes.projections import counted
from fourheroes.replays import save
from fourheroes.replays.files import unused
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.outputs import check_output
from fourheroes.tools.repeating import command_line, repeated_by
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
    game: AnyGame,
    files: tuple[str, ...],
    invariants: str | None,
    examples: int,
    seed: str | None,
    log: str | None,
    force: bool,
    **choices: Any,
) -> int:
    """Property-test a game's invariants, and save the smallest match that breaks one."""
    try:
        from hypothesis.configuration import set_hypothesis_home_dir

        from fourheroes.tools import testing
    except ImportError:
        raise InputError("check needs Hypothesis: install fourheroes with the extra [testing]") from None
    check_output(log, invariants, choices["rules"], *files, force=force)
    own = UserInvariants(invariants).of(game) if invariants else []
    if invariants and not own:
        raise InputError(f"these invariants are for another game, expected GAME = {game.name!r}", invariants)
    chosen = choose_seed(seed)
    if seed is None:
        console.note(f"seed {chosen}")
    settings = {"invariants": invariants, "examples": examples, "seed": chosen}
    again = command_line(["check", game.name, *files], choices | settings)
    # Hypothesis would otherwise leave a cache in the user's folder.
    with TemporaryDirectory() as cache, console.Progress(f"Checking {game.name}", examples) as progress:
        set_hypothesis_home_dir(cache)
        try:
            with repeated_by(again):
                findings = testing.check(game, own, examples, chosen, progress.update, files=files, **choices)
        finally:
            set_hypothesis_home_dir(None)

    tried = f"{counted(findings.matches, 'match', 'matches')} and {counted(findings.steps, 'step')}"
    if findings.failure is None:
        held = counted(len(game.rules.invariants) + len(own), "invariant")
        console.out(f"{game.name}: {held} held over {tried}")
    else:
        console.out(f"{game.name}: FAILED within {tried}: {findings.failure.message}")
        if match := findings.failure.match:
            path = log or unused(f"{game.name}-failure.jsonl")
            save(match, path, force)
            console.out(f"The smallest such match has {counted(match.step, 'step')}, and is saved in {path}")
        console.out(f"To repeat it: {again}")
    missing = ", ".join(kind.__name__ for kind in findings.never_produced)
    console.out(f"Never produced: {missing}" if missing else "Every type of event was produced.")
    return 1 if findings.failure else 0
