"""`host`, and the serving that `resume --host` and `play --browser` share with it."""

import asyncio
import shlex
import signal
import socket
import sys
import webbrowser
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from threading import Thread
from typing import Any

from fourheroes import replays
from fourheroes.core import HUMAN, SPECTATOR, AnyGame, CodeError, IllegalCommand, InputError
from fourheroes.core.failures import code_error
from fourheroes.core.secrets import require_known_secrets
from fourheroes.projections import PlayerNames
from fourheroes.projections.phrases import verdict
from fourheroes.replays.rerunning import Departure
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.sittings import new_sitting, resume_command
from fourheroes.tools.extras import needing_extra
from fourheroes.tools.sitting import Sitting

LOOPBACK = "127.0.0.1"

ONLY_HERE = "Opening the first link in a browser. Ctrl-C stops the match. To let others in, use `fourheroes host`."

SWITCH_SECONDS = 0.0005
"""While a bot thinks, the server waits this long for its turn after each send. Python's default is ten times that."""


@options.game_command()
@options.game
@options.files
@options.seed
@options.players
@options.rules
@options.new_log
@options.port
@options.bind
@options.force
def host(
    game: AnyGame,
    files: tuple[str, ...],
    log: str | None,
    port: int | None,
    bind: str | None,
    force: bool,
    **choices: Any,
) -> None:
    """Serve a match, and print a link for each person. By default every seat is a person's."""
    if choices["players"] is None and game.seat_count:
        choices["players"] = [HUMAN] * game.seat_count
    host_new_match(game, files, log, force, choices, port, bind)


def host_new_match(
    game: AnyGame,
    files: tuple[str, ...],
    log: str | None,
    force: bool,
    choices: dict[str, Any],
    port: int | None = None,
    bind: str | None = None,
    opens_browser: bool = False,
) -> None:
    # All that could refuse the match does so before its log is made.
    check_hosting(game)
    from fourheroes.tools.hosting.server import listen_on

    with listen_on(bind or LOOPBACK, port or 0) as listener, ExitStack() as logs:
        sitting = new_sitting(game, files, log, force, choices, logs, tells_seed=False)
        if choices["seed"] is not None and game.has_secrets:
            console.note("Whoever guesses this seed knows every secret. For a real match, leave --seed out.")
        _serve(sitting, listener, bind, is_new=True, opens_browser=opens_browser)


def host_again(sitting: Sitting, port: int | None, bind: str | None, is_new: bool) -> None:
    """Serve a saved match. By default it gets the port that it had, so that its links still work."""
    from fourheroes.tools.hosting.links import Links
    from fourheroes.tools.hosting.server import listen_on

    if port is None:
        port = Links(replays.Log(sitting.path), [], is_new).port
    with listen_on(bind or LOOPBACK, port) as listener:
        if is_new and sitting.match.game.has_secrets:
            console.note("This match has the old one's seed, so whoever has the old full log knows every secret.")
        _serve(sitting, listener, bind, is_new)


def check_address(port: int | None, bind: str | None) -> None:
    from fourheroes.tools.hosting.server import listen_on

    listen_on(bind or LOOPBACK, port or 0).close()


@contextmanager
def keeping_secrets(log: replays.Log) -> Iterator[None]:
    """Leave the cause out if a log cannot be played again, as that may name a hidden card or the seed."""
    try:
        yield
    except (CodeError, Departure) as error:
        if log.game.has_secrets:
            error.problem = "the match cannot be played again; `fourheroes verify` says why, and may show a secret"
        error.problem = error.problem.replace(f", with the seed {log.seed}", "")
        raise


def check_hosting(game: AnyGame) -> None:
    with needing_extra("net", "hosting"):
        import aiohttp  # noqa: F401
    require_known_secrets(game)


def _serve(
    sitting: Sitting, listener: socket.socket, bind: str | None, is_new: bool, opens_browser: bool = False
) -> None:
    from fourheroes.tools.hosting.hosted import HostedMatch
    from fourheroes.tools.hosting.links import Links
    from fourheroes.tools.hosting.server import Host, address_of

    def note_failure(error: Exception) -> None:
        console.note(f"A move has failed, and changed nothing: {_without_secrets(error, sitting)}")

    def give_out_links() -> None:
        urls = {seat: f"{address_of(listener)}/{token}" for seat, token in links.tokens.items()}
        console.note(*([ONLY_HERE] if opens_browser else _how_to_join(listener)))
        console.out(*(f"spectator {url}" if seat == SPECTATOR else f"seat {seat} {url}" for seat, url in urls.items()))
        if opens_browser:
            # Some browsers do not return until they are closed.
            Thread(target=_open_in_a_browser, args=[next(iter(urls.values()))], daemon=True).start()

    try:
        hosted = HostedMatch(sitting)
        links = Links(hosted.log, list(hosted.windows), is_new)
        links.save(listener.getsockname()[1])
        sys.setswitchinterval(SWITCH_SECONDS)
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            serving = Host(hosted, links, note_failure).serve(listener, lambda: _note_the_end(sitting), give_out_links)
            asyncio.run(_until_told_to_stop(serving))
    except Exception as error:
        failure = _without_secrets(error, sitting)
        if isinstance(failure, CodeError):
            failure.repeat = resume_command(sitting, host=True, bind=bind)
        raise failure from None
    finally:
        if not sitting.match.outcome:
            command = resume_command(sitting, host=True, bind=bind)
            console.note(f"Saved after step {sitting.match.step}. To go on, with the same links: {command}")


async def _until_told_to_stop(serving: Coroutine[Any, Any, None]) -> None:
    """Cancel the host on SIGTERM, as asyncio does on Ctrl-C. An exception at any point of the loop could hang it."""
    loop, task = asyncio.get_running_loop(), asyncio.create_task(serving)
    before = signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    try:
        await task
    finally:
        signal.signal(signal.SIGTERM, before)


def _how_to_join(listener: socket.socket) -> list[str]:
    address, port = listener.getsockname()[:2]
    if ip_address(address).is_loopback:
        reach = "Only this machine can connect. To let in others on a network that you trust, add --bind 0.0.0.0."
    else:
        reach = "Others on this network can connect. The links and the moves are not encrypted."
    if ip_address(address).is_unspecified:
        address = "localhost"
    behind = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
    return [
        "Give each person their own link, for a browser or for `fourheroes join LINK`. Ctrl-C stops the host.",
        reach,
        f"Beyond a trusted network, put the host behind TLS: caddy reverse-proxy --from YOUR.DOMAIN --to {behind}",
    ]


def _open_in_a_browser(url: str) -> None:
    if not webbrowser.open(url):
        console.note("No browser was found; open the first link in one.")


def _note_the_end(sitting: Sitting) -> None:
    ending = sitting.match.outcome
    assert ending is not None
    result = verdict(ending, {})[0] if ending.winner is not None else ending.reason
    console.note(
        f"The match is over. {PlayerNames.of(sitting.match.opening.players).put_in(result)}.",
        f"To see it again: fourheroes view {shlex.quote(sitting.path)}",
        "The players can fetch the full log until you press Ctrl-C.",
    )


def _without_secrets(error: Exception, sitting: Sitting) -> InputError:
    """Return an error for the host's terminal. Failed code may name a hidden card, so only its place is given."""
    if isinstance(error, InputError) and not isinstance(error, CodeError | IllegalCommand):
        return error
    failure = error if isinstance(error, CodeError) else code_error(error, "while hosting")
    if sitting.match.game.has_secrets and not sitting.match.outcome:
        problem = f"the code fails after step {sitting.match.step}; the cause is left out, as it may hold a secret"
        failure = CodeError(problem, failure.file, failure.line)
    # The seed of a game without secrets still tells its dice to come.
    failure.problem = failure.problem.replace(f", with the seed {sitting.match.seed}", "")
    return failure
