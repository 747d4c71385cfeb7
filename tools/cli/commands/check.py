"""`check`: test a game's invariants, and the user's own, on random matches."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from fourheroes.core import AnyGame, InputError
from fourheroes.core.extras import needing_extra
from fourheroes.core.setup import choose_seed
from fourheroes.core.workers.processes import local_cores
from fourheroes.projections import counted
from fourheroes.replays import save
from fourheroes.replays.storage.files import unused
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.outputs import check_output
from fourheroes.tools.repeating import command_line, repeated_by
from fourheroes.tools.user_invariants import UserInvariants

if TYPE_CHECKING:
    from fourheroes.tools.testing.contract_run import ContractResult


@options.game_command()
@options.game
@options.files
@options.rules
@options.invariants
@click.option("--examples", type=click.IntRange(1), default=200, show_default=True, metavar="N", help="Matches to try.")
@click.option(
    "--seconds",
    type=click.IntRange(1, 1_000_000),
    metavar="S",
    help="Keep testing for this long on all cores, --examples matches at a time.",
)
@options.jobs
@options.seed
@click.option("--log", metavar="LOG", help="Where to save a failing match. By default, under an unused name.")
@options.force
def check(
    game: AnyGame,
    files: tuple[str, ...],
    invariants: str | None,
    examples: int,
    seconds: int | None,
    jobs: int | None,
    seed: str | None,
    log: str | None,
    force: bool,
    **choices: Any,
) -> int:
    """Property-test a game's rules on random matches.

    This checks the invariants, and runs the conformance tests (the contract) that every game must pass. The smallest
    match that breaks an invariant is saved as a log.
    """
    with needing_extra("testing", "check", "Hypothesis"):
        from fourheroes.tools.testing.campaign import CheckRequest, campaign
        from fourheroes.tools.testing.contract import CONTRACT
        from fourheroes.tools.testing.contract_run import run_contract
    if jobs is not None and seconds is None:
        raise InputError("--jobs is for a check with --seconds, expected both")
    check_output(log, invariants, choices["rules"], *files, force=force)
    own = UserInvariants(invariants).of(game) if invariants else []
    if invariants and not own:
        raise InputError(f"these invariants are for another game, expected GAME = {game.name!r}", invariants)
    chosen = choose_seed(seed)
    if seed is None:
        console.note(f"seed {chosen}")
    request = CheckRequest(game, invariants, examples, {"files": files, **choices})

    def again(seed: str) -> str:
        settings = {"invariants": invariants, "examples": examples, "seed": seed}
        return command_line(["check", game.as_typed, *files], choices | settings)

    if seconds is None:
        with console.Progress(f"Checking {game.name}", examples) as progress, repeated_by(again(chosen)):
            findings = request.run(own, chosen, progress.update)
    else:
        with console.Progress(f"Checking {game.name}, in seconds", seconds) as progress:
            findings, failing_seed = campaign(request, chosen, seconds, jobs or local_cores(), progress.update)
        if failing_seed is not None:
            chosen = failing_seed
            with repeated_by(again(chosen)):
                findings.failure = request.run(own, chosen).failure or findings.failure

    tried = f"{counted(findings.matches, 'match', 'matches')} and {counted(findings.steps, 'step')}"
    if findings.failure is None:
        held = counted(len(game.rules.invariants) + len(own), "invariant")
        console.out(f"{game.name}: {held} held over {tried}")
        with console.Progress("Checking the contract, part", len(CONTRACT)) as progress:
            contract = run_contract(game, examples, chosen, request.choices, progress.update)
        console.out(*_contract_lines(game, contract))
        is_sound = not contract.broken
    else:
        console.out(f"{game.name}: FAILED within {tried}: {findings.failure.message}")
        if match := findings.failure.match:
            path = log or unused(f"{game.name}-failure.jsonl")
            save(match, path, force)
            console.out(f"The smallest such match found has {counted(match.step, 'step')}, and is saved in {path}")
        console.out("The contract is not checked until that is mended.")
        is_sound = False
    if not is_sound:
        console.out(f"To repeat it: {again(chosen)}")
    missing = ", ".join(kind.__name__ for kind in findings.never_produced)
    console.out(f"Never produced: {missing}" if missing else "Every type of event was produced.")
    return 0 if is_sound else 1


def _contract_lines(game: AnyGame, contract: "ContractResult") -> Iterator[str]:
    counts = f"{counted(len(contract.held), 'part')} held, {len(contract.skipped)} skipped"
    if contract.broken:
        yield f"{game.name}: the contract FAILED: {len(contract.broken)} broken, {counts}"
    else:
        yield f"{game.name}: the contract holds: {counts}"
    for name, fault in contract.broken.items():
        yield f'  broken: "{name}": {fault}'
    for name, reason in contract.skipped.items():
        yield f'  skipped: "{name}", as {reason}'
