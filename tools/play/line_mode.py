"""Line mode: playing by typing one command on each line."""

import io
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from fourheroes.core import HUMAN, SPECTATOR, IllegalCommand
from fourheroes.events import Ending, seat_name
from fourheroes.projections import printable
from fourheroes.tools.cli import console
from fourheroes.tools.play.guide_text import power_lines, totals_lines
from fourheroes.tools.play.local_play import MovedOn, Play
from fourheroes.tools.play.seat_reader import SeatReader

LONGEST_COMMAND = 2**24
RECAP = 12
"""How many lines of earlier output are shown again when a match is resumed."""


class _Quit(Exception):
    pass


def play_lines(play: Play) -> None:
    """Play until the match ends, the input ends, or a player types `quit`."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    play.on_news = console.note
    with suppress(_Quit):
        while _play_until_undo(play):
            pass


def _play_until_undo(play: Play) -> bool:
    """Play `play.match`. Return True after an undo, which replaces that match with a new one."""
    match, players = play.match, play.players
    people = [seat for seat, player in enumerate(players, 1) if player == HUMAN]
    readers = {seat: SeatReader(match, seat) for seat in [*people, *[SPECTATOR] * (len(people) != 1)]}
    reader = readers.get(SPECTATOR) or readers[people[0]]
    lines = [*filter(None, [match.game.goal(match.opening)]), *news_lines(reader)[-RECAP if match.step else 0 :]]
    take_turns = match.secret and len(people) > 1 and sys.stdin.isatty()
    while not match.outcome:
        lines += news_lines(reader)
        if not take_turns:
            _print_and_clear(lines)
        if match.play_next(players) is not None:
            continue
        if take_turns:
            _hand_over(seat_name(match.opening.players, match.to_move, "player"), lines)
            _print_and_clear(lines)
        _ask(play, readers.get(match.to_move, reader))
        if play.match is not match:
            return True
    console.out(*lines, *news_lines(reader), *result_lines(reader))
    return False


def news_lines(reader: SeatReader) -> list[str]:
    """Return the news since the last call. The end of the match is left to `result_lines`."""
    told = (each for step in reader.take_steps() for each in reader.narrator.news(step.events))
    return [line for event, line in told if not isinstance(event, Ending)]


def result_lines(reader: SeatReader) -> list[str]:
    return [printable(reader.verdict()), *totals_lines(reader.totals())]


def _print_and_clear(lines: list[str]) -> None:
    console.out(*lines)
    lines.clear()


def _hand_over(player: str, news: Sequence[str]) -> None:
    click.clear()
    # Also clear the scrollback, which would still show the previous player's hand.
    console.write("\x1b[3J")
    console.out(*news, f"Pass the keyboard to {player}, who types ok.")
    # Enter alone is not enough, because it is easy to press it twice by accident.
    while _read().lower() != "ok":
        console.out("Type ok to see your hand.")
    click.clear()


def _ask(play: Play, reader: SeatReader) -> None:
    match, seats = play.match, play.match.game.seats
    console.out(*reader.position_lines())
    if play.script:
        console.out(play.script.prompt(match.step + 1))
    while True:
        text = _read() or seats.enter
        if text.lower() == "help":
            undo = [] if play.why_no_undo else ["Type undo to take back your last move."]
            powers = [text for text, _ in power_lines(match.game.story.powers(match.opening, match.game.behaviours))]
            console.out(
                *filter(None, [match.game.goal(match.opening)]),
                *(seats.help.splitlines() or [seats.prompt(match.view())]),
                *powers,
                *[""] * bool(powers),
                *undo,
                "Type quit to stop. Every step is saved.",
            )
        elif text:
            try:
                _play_or_undo(play, text)
                return
            except MovedOn as error:
                console.note(f"Not played: {error}.")
                return
            except IllegalCommand as error:
                console.note(f"Not played: {error}. Type help for the commands.")


def _play_or_undo(play: Play, text: str) -> None:
    """Play a command, or undo. The game is tried first, because it may have a command or card named "undo"."""
    try:
        play.match.play(play.complete(text))
    except IllegalCommand:
        if text.lower() != "undo":
            raise
        console.note(play.undo())


def _read() -> str:
    if sys.stdin.isatty():
        console.write("> ")
    line = sys.stdin.readline(LONGEST_COMMAND)
    if not line or line.strip().lower() in ("quit", "exit"):
        raise _Quit
    return line.strip()
