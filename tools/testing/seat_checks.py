"""Checks of what a seat is given and told in a position. Each raises a CodeError at a fault."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from fourheroes.core import Dice, IllegalCommand, InputError, NoSeats, Seats
from fourheroes.core.bots.asking import ask, illegal_command_of
from fourheroes.core.definition.rules import takes_seat
from fourheroes.core.engine.position import AnyPosition
from fourheroes.core.failures import FAILURES, ContractViolation
from fourheroes.events.errors import brief
from fourheroes.projections import copy_state
from fourheroes.projections.clicks import Choice, buttons
from fourheroes.projections.states.snapshot import differences, whole_snapshot
from fourheroes.tools.testing.applies import without_a_full_list
from fourheroes.tools.testing.sharing import shared_part

SeatCheck = Callable[[AnyPosition], None]

GUESSES_IN_A_POSITION = 20
STEERED_IN_A_POSITION = 5
BOTS_HEAD_START = 0.2
BOTS_SHARE = 0.15
"""Each bot may think for its head start in seconds, and for this share of the time that the check has run."""


def all_seat_checks() -> list[SeatCheck]:
    return [check_views, check_imagined_states, check_listed_commands, check_clicks, UnlistedCommands(), Bots()]


def run_seat_check(check: SeatCheck, position: AnyPosition) -> None:
    """Run a check. An exception in the game's code becomes a CodeError too."""
    try:
        check(position)
    except InputError:
        raise
    except FAILURES as error:
        raise position.failure(error) from error


def check_views(position: AnyPosition) -> None:
    view = position.game.seats.view
    for seat in range(1, max(1, position.seat_count) + 1):
        if path := shared_part(view(position.state, seat), position.state, "view"):
            raise ContractViolation(f"shares {path} with the live state, expected a copy, as by copy_state", view)


def check_imagined_states(position: AnyPosition) -> None:
    for seats, seat, view in _choosing(position):
        if seats.imagine is None:
            return
        before = whole_snapshot(view)
        state = seats.call(seats.imagine, seat, view, Dice(position.seed, "imagine", position.last.number))
        if whole_snapshot(view) != before:
            raise ContractViolation("changes the view, expected a new state", seats.imagine)
        if seat not in seats.seats_to_move(state, position.seat_count):
            problem = f"gives a state in which another seat is to move, expected seat {seat}"
            raise ContractViolation(problem, seats.imagine)
        for field, real, imagined in differences(before, whole_snapshot(seats.view(state, seat))):
            problem = f"gives a state that does not fit the view: {field} is {brief(imagined)}, expected {brief(real)}"
            raise ContractViolation(problem, seats.imagine)


def check_listed_commands(position: AnyPosition) -> None:
    for seats, seat, view in _choosing(position):
        listed = list(seats.legal_commands(view, seat))
        for text in listed:
            try:
                position.parse(text, seat=seat)
            except IllegalCommand as error:
                raise ContractViolation(f"lists {brief(text)}, which the rules refuse: {error}", seats.legal) from None
        if seats.legal_in_state is not None and list(position.legal(seat)) != listed:
            problem = f"gives {brief(position.legal(seat))}, expected what Seats.legal gives, {brief(listed)}"
            raise ContractViolation(problem, seats.legal_in_state)


def check_clicks(position: AnyPosition) -> None:
    """Check that each clickable choice is correctly marked legal or illegal, and that each listed command has one."""
    if position.game.story.clicks is buttons or position.last.ending:
        return
    if isinstance(no_seats := position.game.seats, NoSeats):
        listed = no_seats.offered_commands(no_seats.view(position.state, 1), Dice(position.seed))
        _check_clicks_of_seat(position, 1, listed, lists_all=False)
    for seats, seat, view in _choosing(position):
        _check_clicks_of_seat(position, seat, list(seats.legal_commands(view, seat)), seats.lists_all)


def _check_clicks_of_seat(position: AnyPosition, seat: int, listed: list[str], lists_all: bool) -> None:
    clicks, meaning = position.game.story.clicks, partial(_meaning, position, seat)
    commands: dict[tuple[str, ...], str] = {}
    choices = list(clicks(copy_state(position.state), listed, False))
    _check_boxes(position, choices)
    for choice in choices:
        labels = tuple(click.label for click in choice.clicks)
        if commands.setdefault(labels, choice.command) != choice.command:
            raise ContractViolation(f"gives {brief(choice.command)} no clicks of its own", clicks)
        for text in [choice.command, *islice(choice.steered_commands(), STEERED_IN_A_POSITION)]:
            is_accepted = meaning(text) is not None
            if choice.is_legal and not is_accepted:
                raise ContractViolation(f"offers {brief(text)}, which the rules refuse", clicks)
            if is_accepted and not choice.is_legal:
                raise ContractViolation(f"calls {brief(text)} illegal, which the rules accept", clicks)
    offered = set(commands.values())
    if lists_all:
        for text in listed:
            if text not in offered and meaning(text) not in set(map(meaning, offered)):
                raise ContractViolation(f"gives no way to click {brief(text)}, which is legal", clicks)


def _check_boxes(position: AnyPosition, choices: list[Choice]) -> None:
    story = position.game.story
    boxes = [
        (choice.command, click.box) for choice in choices if choice.is_legal for click in choice.clicks if click.box
    ]
    if boxes and story.scene is not None:
        scene = story.scene(copy_state(position.state), position.last.events)
        for command, (x, y, width, height) in boxes:
            if x >= scene.width or y >= scene.height or x + width <= 0 or y + height <= 0:
                raise ContractViolation(f"gives {brief(command)} a box that is outside the scene", story.clicks)


class UnlistedCommands:
    """A check that looks for a command which the rules accept but `legal` omits.

    Its guesses are the commands of other positions, those with a number changed by 1, and the words of the game's
    help, its screen and its refusals. Another spelling of a listed command is no fault.
    """

    def __init__(self) -> None:
        self._guesses: list[str] = []
        self._known: set[str] = set()

    def __call__(self, position: AnyPosition) -> None:
        if not without_a_full_list(position.game):
            for seats, seat, view in _choosing(position):
                self._check_seat(position, seats, seat, view)

    def _check_seat(self, position: AnyPosition, seats: Seats[Any, Any], seat: int, view: Any) -> None:
        listed, dice = seats.legal_commands(view, seat), Dice(position.seed, "guesses", position.last.number)
        if position.last.number == 0:
            self._learn(words_of(" ".join([seats.help, *seats.lines(view, seat)])))
        self._learn([*listed, *with_a_number_changed(dice.choice(listed), dice)])
        meanings = {_meaning(position, seat, text) for text in listed}
        for _ in range(GUESSES_IN_A_POSITION):
            text = dice.choice(self._guesses)
            try:
                command = str(position.parse(text, seat=seat))
            except IllegalCommand as error:
                self._learn(words_of(error.problem))
                continue
            if command not in meanings:
                advice = "list it, or set Seats.lists_all to False"
                raise ContractViolation(f"omits {brief(command)}, which the rules accept; {advice}", seats.legal)

    def _learn(self, texts: list[str]) -> None:
        for text in texts:
            if text not in self._known:
                self._known.add(text)
                self._guesses.append(text)


class Bots:
    """A check that each bot gives a legal command. A slow bot is asked in fewer positions."""

    def __init__(self) -> None:
        self._started = time.process_time()
        self._used: dict[str, float] = defaultdict(float)

    def __call__(self, position: AnyPosition) -> None:
        seats = position.game.seats
        if not isinstance(seats, Seats) or position.last.ending or seats.forced(position.state):
            return
        seat = position.to_move()
        for name, bot in seats.bots.items():
            now = time.process_time()
            if self._used[name] > BOTS_HEAD_START + BOTS_SHARE * (now - self._started):
                continue
            dice = Dice(position.seed, "seat", seat, position.last.number + 1)
            text = ask(bot, seats.view(position.state, seat), dice, seat if takes_seat(bot) else None)
            self._used[name] += time.process_time() - now
            try:
                position.parse(text)
            except IllegalCommand as error:
                raise illegal_command_of(bot, text, error) from None


def _choosing(position: AnyPosition) -> Iterator[tuple[Seats[Any, Any], int, Any]]:
    """Yield the game's `Seats`, the seat and its view, for each seat that has a command to choose now."""
    seats = position.game.seats
    if isinstance(seats, Seats) and not position.last.ending and not seats.forced(position.state):
        for seat in position.seats_to_move():
            yield seats, seat, seats.view(position.state, seat)


def _meaning(position: AnyPosition, seat: int, text: str) -> str | None:
    try:
        return str(position.parse(text, seat=seat))
    except IllegalCommand:
        return None


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def with_a_number_changed(command: str, dice: Dice) -> list[str]:
    numbers = list(re.finditer(r"[0-9]{1,9}", command))
    if not numbers:
        return []
    number = dice.choice(numbers)
    start, end = command[: number.start()], command[number.end() :]
    return [f"{start}{int(number[0]) + change}{end}" for change in (-1, 1)]
