"""Everything that one link is sent of a match. It is built only from that seat's events, so it leaks no secret."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from fourheroes.core import SPECTATOR, AnyGame, Seats
from fourheroes.events import Step
from fourheroes.projections import printable
from fourheroes.projections.clicks import Choice, Click
from fourheroes.projections.text.phrases import phrase
from fourheroes.replays.copies import Copier
from fourheroes.tools.viewer.storyboard import Storyboard


def json_line(data: Any) -> bytes:
    return orjson.dumps(data, default=list) + b"\n"


class Turn(NamedTuple):
    """What a seat can do now."""

    is_mine: bool = False
    legal: Sequence[str] = ()
    choices: Sequence[Choice] = ()


class EncodedStep(NamedTuple):
    """One step, as lines of the seat's copy and as a line for the page."""

    log: bytes
    page: bytes


class SeatStream:
    """The data for one link. Call `add` and `offer` from one thread at a time. Clients read `log`, `page`, `turn`."""

    def __init__(self, game: AnyGame, seat: int) -> None:
        self.seat = seat
        # A game without seats hides nothing, so it uses the spectators' copy.
        self._copier = Copier(game, seat if game.seat_count else SPECTATOR)
        self._storyboard = Storyboard(game)
        is_player = seat != SPECTATOR and bool(game.seat_count)
        self._has_report = is_player and game.story.output is not game.story.feed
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
        if self._has_report:
            shown["feed"] = self._report(seen)
        if prompt := self._prompt(seen):
            shown["prompt"] = prompt
        if step.number == 0:
            head = {**self._storyboard.head(), "title": self._storyboard.game.name, "extent": ""}
            head["hasReport"] = self._has_report
            self.head = json_line({"head": head})
        self._unpublished.append(EncodedStep(lines, json_line({"step": shown})))

    def offer(self, legal: Sequence[str], has_script: bool) -> Turn:
        """Return what this seat can do. Call it only when the seat is to move."""
        choices = list(self._storyboard.game.story.clicks(self._storyboard.state, legal, has_script))
        shown = [choice._replace(clicks=[self._as_shown(click) for click in choice.clicks]) for choice in choices]
        return Turn(True, legal or [choice.command for choice in choices if choice.is_legal], shown)

    def publish(self, turn: Turn) -> None:
        self.log += [step.log for step in self._unpublished]
        self.page += [step.page for step in self._unpublished]
        self._unpublished.clear()
        self.turn = turn

    def _report(self, step: Step) -> list[tuple[int, str]]:
        """Return the lines that `play` would print for a player. Unlike the Great Wizard's feed, they have numbers."""
        history = self._storyboard.history
        phrases = self._storyboard.game.story.told_to_players(history.opening)
        return [(event.seq, line) for event in step.events for line in phrase(phrases, event, history.names) if line]

    def _prompt(self, step: Step) -> list[str]:
        """Return what line mode shows this seat before its move, for a game with secrets that draws no scene."""
        game, state = self._storyboard.game, self._storyboard.state
        seats = game.seats
        if game.story.scene is not None or not game.has_secrets or not isinstance(seats, Seats) or seats.show is None:
            return []
        if step.ending or seats.seat_to_move(state) != self.seat:
            return []
        return [printable(line) for line in seats.show(seats.view(state, self.seat))]

    def _as_shown(self, click: Click) -> Click:
        return click._replace(label=printable(click.label))
