"""`resume`: continue a saved match."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from itertools import islice

import click

from fourheroes import replays
from fourheroes.core import HUMAN, AnyGame, InputError, Plan, commands
from fourheroes.core.bots.players import Player, check_players, find_bot, own_bots_of, recorded_players
from fourheroes.core.setup import prepare_again
from fourheroes.events import Step
from fourheroes.projections import counted
from fourheroes.projections.states.snapshot import differences, snapshot
from fourheroes.replays.checks.rerun import Departure, rerun_to
from fourheroes.replays.storage.reader import LogReader
from fourheroes.replays.storage.writer import mode_for_log
from fourheroes.tools.cli import console, options, secrecy
from fourheroes.tools.cli.commands import host
from fourheroes.tools.cli.commands.run import play_out, write_regardless
from fourheroes.tools.cli.outputs import check_output
from fourheroes.tools.hosting.links import check_links_path
from fourheroes.tools.play.local_play import LocalPlay, branch_name
from fourheroes.tools.play.starting import play_and_report
from fourheroes.tools.repeating import command_line, game_option


@click.command()
@click.argument("path", metavar="LOG")
@options.files
@options.players
@click.option("--step", type=click.IntRange(0), metavar="N", help="Continue from the end of this step, in a new log.")
@click.option("--log", "new_path", metavar="NEW", help="With --step, the new log. By default, an unused name.")
@click.option("--play", "attended", is_flag=True, help="With a scenario, go on playing it yourself.")
@click.option("--host", "hosted", is_flag=True, help="Serve the match, with the links that it had.")
@options.port
@options.bind
@options.move_time
@options.force
@options.plain
@options.game_file
def resume(
    path: str,
    files: tuple[str, ...],
    players: list[str] | None,
    step: int | None,
    new_path: str | None,
    attended: bool,
    hosted: bool,
    port: int | None,
    bind: str | None,
    move_time: float | None,
    force: bool,
    plain: bool,
    game: AnyGame | None,
) -> None:
    """Continue a saved match, in the same log.

    If you also name the scenario that the match was started from, the rest of that scenario is played. Add --play to
    take part in it yourself.
    """
    if step is None and new_path is not None:
        raise click.UsageError("--log names the new log of --step. Without --step, a match goes on in its own file.")
    if not hosted and (port is not None or bind is not None):
        raise click.UsageError("--port and --bind go with --host.")
    check_output(new_path, path, *files, force=force)
    log = replays.Log(LogReader(path, stand_in=game))
    log.require_full()
    log.game.require_behaviours(log.opening, path)
    if hosted:
        host.check_hosting(log.game, move_time)
        secrecy.refuse_hosting_known_secrets(log, is_branch=step is not None)
    if files and log.game.seat_count:
        raise InputError(f"a log of {log.game.name} holds all that it needs, expected no other file", files[0])
    seated = recorded_players(log.opening) if players is None else check_players(log.game, players, move_time)
    _check_seats(log, seated)
    plan, script = None, None
    if files:
        plan = prepare_again(log.game, log.opening, log.seed, files)
        _check_opening(log, plan, ", ".join(files))
        if not attended and not hosted:
            script = _rest_of_script(log, step, plan, ", ".join(files))

    def note_torn(lines: range) -> None:
        console.note(f"{path}:{lines.start}: a torn write was moved to a .torn file beside the log")

    with ExitStack() as logs, _suggesting_an_earlier_step(log):
        with host.keeping_secrets(log) if hosted else nullcontext():
            if step is not None:
                # Every check that could reject the match runs before the new log is created.
                _check_bots(log.game, seated, rerun_to(log, step)[1].last)
                path = new_path or branch_name(path, step)
                if hosted:
                    host.check_address(port, bind)
                    check_links_path(path)
                replays.fork(log, step, path, force=force)
                console.note(f"Going on from step {step}. Saving to {path}")
                if secrecy.secrets_are_known(log):
                    console.note(secrecy.note_on_known_secrets(log))
            match = logs.enter_context(
                replays.resume(replays.Log(path, log.game), sync=script is None, on_torn=note_torn)
            )
        _check_bots(log.game, seated, match.last)
        match.own_bots.update(own_bots_of(seated))
        if players is not None and (mode := mode_for_log(log.game, [player.kind for player in seated])):
            # Humans may take over a match that bots began. Until now, anyone could read its log.
            with suppress(PermissionError):
                os.chmod(path, mode)
        if script is None:
            local_play = LocalPlay(match, [player.kind for player in seated], path, logs, players)
            if plan is not None:
                local_play.follow(plan.script, files)
            elif _may_have_a_scenario(log.game) and not match.outcome:
                command = command_line(
                    ["resume", path, "FILE"], {"play": not hosted, "host": hosted, **game_option(game)}
                )
                console.note(f"A log does not hold the rest of a scenario file. To go on with one: {command}")
            if hosted:
                host.host_again(local_play, port, bind, move_time, is_new=step is not None)
            else:
                play_and_report(local_play, plain)
        else:
            play_out(match, commands(match, script), write_regardless)


@contextmanager
def _suggesting_an_earlier_step(log: replays.Log) -> Iterator[None]:
    """Add a hint about `resume --step` to a Departure. The error has none if the rules' version is unchanged."""
    try:
        yield
    except Departure as departure:
        if departure.step and not log.has_other_rules:
            departure.problem += f". `resume --step {departure.step - 1}` goes on from before step {departure.step}"
        raise


def _check_seats(log: replays.Log, players: Sequence[Player]) -> None:
    """Check that the number of seats and their names match the log. The kinds of player may change."""
    recorded = recorded_players(log.opening)
    if len(players) != len(recorded):
        raise InputError(f"this match has {counted(len(recorded), 'seat')}, expected as many --players", log.path)
    for new, old in zip(players, recorded, strict=True):
        if new.name not in ("", old.name):
            raise InputError(f"a match keeps its names, and this seat's is not {new.name}", log.path)


def _check_bots(game: AnyGame, players: Sequence[Player], last: Step) -> None:
    for seat, player in enumerate(players, 1):
        if player.kind != HUMAN and player.own_bot is None and not last.ending:
            find_bot(game, player.kind, seat)


def _may_have_a_scenario(game: AnyGame) -> bool:
    """Tell whether a game's commands may come from a file. A game in which Enter plays the next step needs none."""
    return not game.seat_count and not game.seats.enter and max(game.inputs.files) > 0


def _check_opening(log: replays.Log, plan: Plan, file: str) -> None:
    for field, recorded, given in differences(snapshot(log.opening), snapshot(plan.opening)):
        if field != "seq":
            raise InputError(
                f"this is not the match in {log.path}: {field} is {given!r:.60}, expected {recorded!r:.60}",
                file,
            )


def _rest_of_script(log: replays.Log, step: int | None, plan: Plan, file: str) -> Iterator[str]:
    """Return the file's commands after `step`, or after the log's end. Raise if an earlier one is not the log's."""
    script = iter(plan.script)
    for frame, command in zip(islice(log.reader.frames(), 1, None if step is None else step + 1), script, strict=False):
        if log.reader.command(frame) != command:
            problem = f"this is not the match in {log.path}: step {frame.start.step} has another command"
            raise InputError(f"{problem}. If you gave that one yourself, go on with --play", file)
    return script
