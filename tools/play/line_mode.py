"""Line mode: playing by typing one command on each line."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from fourheroes.core import HUMAN, SPECTATOR, IllegalCommand
from fourheroes.core.engine.moves import Move
from fourheroes.events import Ending, seat_name
from fourheroes.projections import counted, printable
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
        seat = play.person_to_move or match.to_move
        if take_turns:
            _hand_over(seat_name(match.opening.players, seat, "player"), lines)
            _print_and_clear(lines)
        _ask(play, seat, readers.get(seat, reader))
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


def _ask(play: Play, seat: int, reader: SeatReader) -> None:
    match = play.match
    if len(match.seats_to_move) > 1 and play.players.count(HUMAN) > 1:
        console.out(f"Several seats are to move. This is the choice of {seat_name(match.opening.players, seat)}.")
    console.out(*reader.position_lines())
    if play.script:
        console.out(play.script.prompt(match.step + 1))
    if (seconds := play.seconds_left(seat)) is not None:
        console.out(f"You have {counted(round(seconds), 'second')} for this move.")
    while True:
        with _saying_when_others_move(play):
            text = _read()
        if not text and play.is_behind:
            return
        text = text or match.game.seats.enter
        if text.lower() == "help":
            console.out(*_help(play, seat))
        elif text:
            try:
                _play_or_undo(play, seat, text)
                return
            except MovedOn as error:
                console.note(f"Not played: {error}.")
                return
            except IllegalCommand as error:
                console.note(f"Not played: {error}. Type help for the commands.")


@contextmanager
def _saying_when_others_move(play: Play) -> Iterator[None]:
    """While this waits for a line, it cannot show the moves of remote players. So say once that there are some."""

    def say_once() -> None:
        play.on_behind = lambda: None
        console.note("The match has moved on. Press Enter to see it.")

    play.on_behind = say_once
    try:
        yield
    finally:
        play.on_behind = lambda: None


def _help(play: Play, seat: int) -> Iterator[str]:
    match, game = play.match, play.match.game
    yield from filter(None, [game.goal(match.opening)])
    yield from game.seats.help.splitlines() or [game.seats.prompt(match.view(seat), seat)]
    if powers := [text for text, _ in power_lines(game.story.powers(match.opening, game.behaviours))]:
        yield from [*powers, ""]
    if len(match.seats_to_move) > 1 and play.players.count(HUMAN) > 1:
        yield "To let another person answer first, name that seat, as in: seat 2: COMMAND"
    if not play.why_no_undo:
        yield "Type undo to take back your last move."
    if len(play.players) > 1:
        yield "Type resign to give up the match."
    yield "Type quit to stop. Every step is saved."


def _play_or_undo(play: Play, seat: int, typed: str) -> None:
    """Play a command, or undo. The game is tried first, because it may have a command or card named "undo"."""
    move = Move.from_text(typed) if len(play.players) > 1 else Move(typed)
    if move.seat is not None and play.players[move.seat - 1 : move.seat] != (HUMAN,):
        raise IllegalCommand(f"no person at this keyboard has seat {move.seat}")
    is_for_another, seat = move.seat not in (None, seat), move.seat or seat
    if sys.stdin.isatty() and play.would_resign(move.text, seat):
        console.out("Resign, and lose this match? Type yes or no.")
        if _read().lower() not in ("yes", "y"):
            return
    try:
        play.match.play(play.complete(move.text), seat)
    except IllegalCommand:
        if is_for_another and play.match.secret:
            # The reason may name that seat's cards.
            raise IllegalCommand(f"seat {seat} cannot give that command now") from None
        if typed.lower() != "undo":
            raise
        console.note(play.undo())


def _read() -> str:
    if sys.stdin.isatty():
        console.write("> ")
    line = sys.stdin.readline(LONGEST_COMMAND)
    if not line or line.strip().lower() in ("quit", "exit"):
        raise _Quit
    return line.strip()
