"""`serve`: one server for all the matches in a folder."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fourheroes.core import CodeError, InputError
from fourheroes.core.extras import needing_extra
from fourheroes.core.failures import code_error
from fourheroes.replays import Damage
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.serving import LOOPBACK, notes_on_reach, open_in_a_browser, run_until_stopped, without_secrets
from fourheroes.tools.hosting.limits import MANY_MATCHES, limits_of_this_process

if TYPE_CHECKING:
    from fourheroes.tools.hosting.hosted import HostedMatch


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@options.port
@options.bind
def serve(folder: Path, port: int | None, bind: str | None) -> None:
    """Serve a web page to start and watch many matches.

    The matches are the logs in FOLDER, which is the current folder by default. The link that this prints is the
    owner's, so keep it to yourself.
    """
    with needing_extra("net", "serving"):
        import aiohttp  # noqa: F401
    from fourheroes.tools.hosting.lobby.owner import Owner
    from fourheroes.tools.hosting.lobby.server import serve_folder
    from fourheroes.tools.hosting.server import address_of, listen_on

    def give_out_the_link() -> None:
        console.note(f"Serving the matches in {folder}. Keep the owner's link to yourself. Ctrl-C stops the server.")
        console.note(*notes_on_reach(listener))
        if limits != MANY_MATCHES:
            reason = "as this process may open only so many files; `ulimit -n` raises that"
            most = f"{limits.connections} connections and {limits.loaded_matches} matches"
            console.note(f"It takes at most {most}, {reason}.")
        url = f"{address_of(listener)}/{owner.token}"
        console.out(f"owner {url}")
        if sys.stdout.isatty():
            open_in_a_browser(url)

    limits = limits_of_this_process(MANY_MATCHES)
    with Owner(folder) as owner, listen_on(bind or LOOPBACK, owner.port if port is None else port) as listener:
        owner.save(listener.getsockname()[1])
        run_until_stopped(serve_folder(folder.absolute(), owner, listener, limits, give_out_the_link, _note_failure))


def _note_failure(name: str, error: BaseException, hosted: "HostedMatch | None") -> None:
    """Say what has failed. The owner may be a player, so leave out a message that could quote a secret."""
    if hosted is not None:
        failure = without_secrets(error, hosted.match)
    elif isinstance(error, InputError) and not isinstance(error, CodeError | Damage):
        failure = error.for_command_line()
    else:
        place = error if isinstance(error, InputError) else code_error(error, "while serving")
        failure = InputError(
            "this has failed; `fourheroes verify` says why, and may show a secret", place.file, place.line
        )
    console.note(f"{name}: {failure}")
