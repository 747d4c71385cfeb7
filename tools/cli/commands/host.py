"""`host`: serve a match over the network. `resume --host` and `play --browser` use this code too."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from fourheroes import replays
from fourheroes.core import HUMAN, SPECTATOR, AnyGame, CodeError, InputError
from fourheroes.core.engine.secrets import require_known_secrets
from fourheroes.core.extras import needing_extra
from fourheroes.projections.text.phrases import result_in_words
from fourheroes.replays.checks.rerun import Departure
from fourheroes.tools.cli import console, options, secrecy
from fourheroes.tools.cli.serving import LOOPBACK, notes_on_reach, open_in_a_browser, run_until_stopped, without_secrets
from fourheroes.tools.hosting.limits import Limits, limits_of_this_process
from fourheroes.tools.hosting.links import Links, check_links_path
from fourheroes.tools.play.local_play import LocalPlay
from fourheroes.tools.play.starting import default_log_name, resume_command, start_local_play, view_command

FOR_EVERYONE = "Give each person their own link, for a browser or for `fourheroes join LINK`. Ctrl-C stops the host."
ONLY_HERE = "Opening the first link in a browser. Ctrl-C stops the match. To let others in, use `fourheroes host`."


@options.match_command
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
    """Serve one match, and print a link for each player.

    By default, a person sits in every seat.
    """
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
    # Every check that could reject the match runs before its log is created.
    move_time = choices["move_time"]
    check_hosting(game, move_time)
    from fourheroes.tools.hosting.server import listen_on

    log = log or default_log_name(game)
    check_links_path(log)
    with listen_on(bind or LOOPBACK, port or 0) as listener, ExitStack() as logs:
        local_play = start_local_play(game, files, log, force, choices, logs, tells_seed=False)
        _serve(local_play, listener, bind, move_time, is_new=True, opens_browser=opens_browser)


def host_again(
    local_play: LocalPlay, port: int | None, bind: str | None, move_time: float | None, is_new: bool
) -> None:
    """Serve a saved match. By default it keeps its move time, and its port so that its links still work."""
    from fourheroes.tools.hosting.server import listen_on

    log = replays.Log(local_play.path, local_play.match.game)
    if port is None:
        port = Links(log, [], is_new).port
    with listen_on(bind or LOOPBACK, port) as listener:
        notes = list(secrecy.notes_on_relatives(log))
        if is_new and log.game.has_secrets and not notes:
            notes = ["This match has the same deal as the old one, so whoever played that one may know its secrets."]
        console.note(*notes)
        _serve(local_play, listener, bind, move_time, is_new)


def check_address(port: int | None, bind: str | None) -> None:
    from fourheroes.tools.hosting.server import listen_on

    listen_on(bind or LOOPBACK, port or 0).close()


@contextmanager
def keeping_secrets(log: replays.Log) -> Iterator[None]:
    """If the log cannot be replayed, remove the seed from the error, and in a game with secrets the cause too."""
    try:
        yield
    except (CodeError, Departure) as error:
        if log.game.has_secrets:
            error.problem = "the match cannot be played again; `fourheroes verify` says why, and may show a secret"
        error.problem = error.problem.replace(f", with the seed {log.seed}", "")
        raise


def check_hosting(game: AnyGame, move_time: float | None) -> None:
    if move_time and not game.seat_count:
        raise InputError(f"{game.name} has no seats, and so nobody who could run out of time; leave out --move-time")
    with needing_extra("net", "hosting"):
        import aiohttp  # noqa: F401
    require_known_secrets(game)
    limits_of_this_process()


def _serve(
    local_play: LocalPlay,
    listener: socket.socket,
    bind: str | None,
    move_time: float | None,
    is_new: bool,
    opens_browser: bool = False,
) -> None:
    from fourheroes.tools.hosting.hosted import HostedMatch
    from fourheroes.tools.hosting.server import Host, address_of

    def note_failure(error: Exception) -> None:
        console.note(f"A move has failed, and changed nothing: {without_secrets(error, local_play.match)}")
        keep_links()

    def keep_links() -> None:
        try:
            links.save_beside(local_play.path)
        except InputError as error:
            console.note(str(error))

    def give_out_links() -> None:
        urls = {seat: f"{address_of(listener)}/{token}" for seat, token in links.tokens.items()}
        if opens_browser:
            console.note(ONLY_HERE)
        else:
            match = local_play.match
            console.note(*secrecy.notes_on_secrecy(match.game, match.opening, match.seed))
            console.note(FOR_EVERYONE, *notes_on_reach(listener))
        if move_time:
            console.note(f"Each person has {move_time:g} s for a move, once the first move is made.")
        if limits.connections < Limits().connections:
            reason = "as this process may open only so many files; `ulimit -n` raises that"
            console.note(f"The host takes at most {limits.spectators_streams} spectators, {reason}.")
        console.out(*(f"spectator {url}" if seat == SPECTATOR else f"seat {seat} {url}" for seat, url in urls.items()))
        if opens_browser:
            open_in_a_browser(next(iter(urls.values())))

    limits = limits_of_this_process()
    try:
        log = replays.Log(local_play.path, local_play.match.game)
        move_time = (Links(log, [], is_new).move_time if move_time is None else move_time) or None
        hosted = HostedMatch(local_play, move_time)
        links = Links(log, list(hosted.seat_streams), is_new)
        links.move_time = move_time
        links.save(listener.getsockname()[1])
        with ExitStack() as at_the_end:
            at_the_end.callback(keep_links)
            # Closing the log checks that the file still holds the match, and may give it a new name.
            at_the_end.callback(local_play.close)
            host = Host(hosted, links, note_failure, limits)
            run_until_stopped(host.serve(listener, lambda: _note_the_end(local_play), give_out_links))
    except Exception as error:
        failure = without_secrets(error, local_play.match)
        if isinstance(failure, CodeError):
            failure.repeat = resume_command(local_play, host=True, bind=bind)
        raise failure from None
    finally:
        if not local_play.match.outcome:
            command = resume_command(local_play, host=True, bind=bind)
            console.note(f"Saved after step {local_play.match.step}. To go on, with the same links: {command}")


def _note_the_end(local_play: LocalPlay) -> None:
    ending = local_play.match.outcome
    assert ending is not None
    players = local_play.match.opening.players
    result = ending.reason_among(players) if ending.winner is None else result_in_words(ending, players)
    console.note(
        f"The match is over. {result}.",
        f"To see it again: {view_command(local_play)}",
        "The players can fetch the full log until you press Ctrl-C.",
    )
