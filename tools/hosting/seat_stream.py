"""Everything that one link is sent of a match. It is built only from that seat's events, so it leaks no secret."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from fourheroes.core import SPECTATOR, AnyGame, Seats
from fourheroes.core.engine.copier import Copier
from fourheroes.events import Step
from fourheroes.projections import Choice, printable
from fourheroes.tools.viewer.storyboard import Storyboard, piece_as_shown


def json_line(data: Any) -> bytes:
    return orjson.dumps(data, default=list) + b"\n"


class Turn(NamedTuple):
    """What a seat can do now."""

    is_mine: bool = False
    legal: Sequence[str] = ()
    choices: Sequence[tuple[Any, ...]] = ()


class EncodedStep(NamedTuple):
    """One step, as lines of the seat's copy and as a line for the page."""

    log: bytes
    page: bytes


class SeatStream:
    """The data for one link. Call `add` and `offer` from one thread at a time. Clients read `log`, `page`, `turn`."""

    def __init__(self, game: AnyGame, seat: int, seed: str) -> None:
        self.seat = seat
        # A game without seats hides nothing, so it uses the spectators' copy.
        self._copier = Copier(game, seat if game.seat_count else SPECTATOR, seed)
        self._storyboard = Storyboard(game, you=seat if seat != SPECTATOR and game.seat_count else None)
        self.log = [self._copier.header]
        self.page: list[bytes] = []
        self.head = b""
        """What the page needs before the first step."""

        self._unpublished: list[EncodedStep] = []
        self.turn = Turn()
        self.connections = 0

    def add(self, step: Step, full_hash: str) -> None:
        """Encode the match's next step as this seat sees it. Clients get it at the next `publish`."""
        seen, lines = self._copier.add(step, full_hash)
        shown = self._storyboard.add(seen)
        if self.seat != SPECTATOR:
            # A player needs the figures, which the Great Wizard's feed leaves out.
            shown["feed"] = [(event.seq, line) for event, line in self._storyboard.narrator.news(seen.events)]
        if prompt := self._prompt(seen):
            shown["prompt"] = prompt
        if step.number == 0:
            head = {**self._storyboard.head(), "title": self._storyboard.game.name, "extent": ""}
            head["hasFeed"] |= self.seat != SPECTATOR
            self.head = json_line({"head": head})
        self._unpublished.append(EncodedStep(lines, json_line({"step": shown})))

    def offer(self, legal: Sequence[str], has_script: bool) -> Turn:
        """Return what this seat can do. Call it only when the seat is to move."""
        choices = self._storyboard.narrator.choices(self._storyboard.state, legal, has_script)
        return Turn(
            True, legal or [choice.command for choice in choices if choice.is_legal], [*map(_as_shown, choices)]
        )

    def publish(self, turn: Turn) -> None:
        self.log += [step.log for step in self._unpublished]
        self.page += [step.page for step in self._unpublished]
        self._unpublished.clear()
        self.turn = turn

    def _prompt(self, step: Step) -> list[str]:
        """Return what line mode shows this seat before its move, for a game with secrets that draws no scene."""
        game, state = self._storyboard.game, self._storyboard.state
        seats = game.seats
        if game.story.scene is not None or not game.has_secrets or not isinstance(seats, Seats) or seats.show is None:
            return []
        if step.ending or self.seat not in seats.seats_to_move(state, seats.counts[-1]):
            return []
        return [printable(line) for line in seats.lines(seats.view(state, self.seat), self.seat)]


def _as_shown(choice: Choice) -> tuple[Any, ...]:
    """Return a choice as moves.js reads it."""
    clicks = [click._replace(label=printable(click.label), hint=printable(click.hint)) for click in choice.clicks]
    return choice.command, clicks, choice.is_legal, choice.steering, [piece_as_shown(each) for each in choice.pieces]
