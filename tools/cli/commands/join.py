"""`join`: play a seat of a hosted match in this terminal."""

import io
import re
import shlex
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fourheroes import replays
from fourheroes.core import HUMAN, SPECTATOR, AnyGame, CodeError, InputError
from fourheroes.core.bots.players import Player, check_player
from fourheroes.core.definition.registry import game_of_a_match
from fourheroes.core.extras import needing_extra
from fourheroes.events.errors import brief
from fourheroes.projections import counted
from fourheroes.replays import Damage, check_copy
from fourheroes.replays.storage.files import mode_if_private, unused
from fourheroes.replays.storage.reader import LogReader
from fourheroes.replays.storage.writer import check_log_name, create_log, mode_for_log
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.commands.run import listen
from fourheroes.tools.cli.outputs import check_output
from fourheroes.tools.play.line_mode import news_lines, result_lines
from fourheroes.tools.play.local_play import Play
from fourheroes.tools.play.seat_reader import SeatReader
from fourheroes.tools.play.starting import play_here
from fourheroes.tools.repeating import command_line, game_option

if TYPE_CHECKING:
    from fourheroes.tools.hosting.client import Client

TRIES_FOR_THE_LOG = 5


@click.command()
@click.argument("link")
@click.option("--players", "player", metavar="BOT", help="Let a built-in bot or your own bot play the seat.")
@click.option("--log", "path", metavar="COPY", help="Keep the seat's copy in this file. By default, an unused name.")
@options.move_time
@options.force
@options.plain
@options.game_file
def join(
    link: str,
    player: str | None,
    path: str | None,
    move_time: float | None,
    force: bool,
    plain: bool,
    game: AnyGame | None,
) -> int:
    """Play or watch a hosted match from the terminal.

    When the match ends, this fetches the full log. It checks the log against the rules, and against what this seat
    was shown.
    """
    with needing_extra("net", "joining"):
        import aiohttp  # noqa: F401
    check_output(path, *options.bot_files([player or HUMAN]), force=True)
    if path is not None:
        check_log_name(path)
    try:
        _join(link, player, path, move_time, force, plain, game)
    except Damage as damage:
        console.note(f"The host FAILS the check: {damage}")
        return 1
    except CodeError as error:
        # The seed in the message is only the local bot's seed, so it is removed. The link is left out too,
        # because it is a secret and people share error messages.
        error.problem = error.problem.replace(f", with the seed {error.seed}", "")
        error.repeat = command_line(["join", "LINK"], {"players": player, "log": path, **game_option(game)})
        raise
    return 0


def _join(
    link: str,
    player: str | None,
    path: str | None,
    move_time: float | None,
    force: bool,
    plain: bool,
    stand_in: AnyGame | None,
) -> None:
    from fourheroes.tools.hosting.client import Client, Left
    from fourheroes.tools.hosting.joined import JoinedMatch, JoinedPlay
    from fourheroes.tools.hosting.kept_copy import KeptCopy

    with Client(link) as client:
        about, step = client.ask("about").data, client.ask("turn").data.get("step")
        seat = about.get("seat")
        if type(seat) is not int or type(step) is not int or step < 0:
            raise InputError("this link does not answer as a host of fourheroes does")
        game = game_of_a_match(str(about.get("game")), stand_in)
        seated = Player("", HUMAN) if player is None else check_player(game, player, move_time)
        if seated.kind != HUMAN and (seat == SPECTATOR or not game.seat_count):
            raise InputError(f"{brief(player)} has no seat to play at this link")
        who = "spectator" if seat == SPECTATOR else f"seat-{seat}"
        path = path or str(unused(f"{game.name}-{who}.jsonl"))
        mode = None if seat == SPECTATOR else mode_for_log(game, [HUMAN])
        with closing(KeptCopy(client, path, game, force, mode)) as copy, closing(client):
            match = JoinedMatch(client, copy, seat, step)
            game.require_behaviours(match.opening)
            console.note(f"Joined {game.name} as {who.replace('-', ' ')}. Keeping the copy in {path}")
            play = JoinedPlay(match, seated, client, path, about.get("script") is True)
            with suppress(KeyboardInterrupt, Left):
                play.on_news = console.note
                if seat == SPECTATOR:
                    _watch_the_feed(play)
                elif seated.kind != HUMAN:
                    _watch_the_bot(play, seat)
                else:
                    play_here(play, plain)
    if not match.outcome:
        console.note(f"Left after step {match.step}. To go on, join the same link with --log {shlex.quote(path)}")
        return
    with Client(link) as client:
        _check_the_host(client, path, game)


def _watch_the_feed(play: Play) -> None:
    lines = listen(play.match, play.match.game.story.feed)
    while True:
        console.out(*lines)
        lines.clear()
        if play.match.play_next(play.players) is None:
            return


def _watch_the_bot(play: Play, seat: int) -> None:
    reader = SeatReader(play.match, seat)
    while not play.match.outcome:
        console.out(*news_lines(reader))
        play.match.play_next(play.players)
    console.out(*news_lines(reader), *result_lines(reader))


def _check_the_host(client: "Client", copy: str, game: AnyGame) -> None:
    """Fetch the full log. Raise Damage if it breaks the rules or does not agree with this seat's copy."""
    received = io.BytesIO()

    def begin_again() -> None:
        received.seek(0)
        received.truncate()

    try:
        client.wait_for(client.read("full", begin_again, received.write, TRIES_FOR_THE_LOG))
    except InputError as error:
        problem = f"the match is over, but it is NOT checked, as its full log has not come: {error}"
        raise InputError(f"{problem}. To try again, join the same link with --log {shlex.quote(copy)}") from None
    stem = re.sub(r"\.jsonl$", "", Path(copy).name)
    path = str(unused(Path(copy).with_name(f"{stem}-full.jsonl")))
    create_log(path, [received.getvalue()], force=False, mode=mode_if_private(copy))
    try:
        verdict = replays.verify(log := replays.Log(LogReader(path, stand_in=game)))
        if verdict.problem is not None:
            raise verdict.problem
        agreement = check_copy(log, replays.Log(copy, game))
        if agreement.step != agreement.log_step:
            raise Damage(f"it goes on after step {agreement.step}, where the copy ends", path)
    except replays.LogError as error:
        raise Damage(error.problem, error.file, error.line) from None
    console.note(f"Checked: the full log {path} follows the rules, and gives exactly the copy {copy}.")
    if verdict.changed_numbers:
        changed = counted(len(verdict.changed_numbers), "rule number")
        console.note(f"The host has changed {changed} from the defaults; `fourheroes verify` lists them.")
