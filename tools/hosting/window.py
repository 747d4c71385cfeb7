"""All that one link is shown of a match. It is made from that seat's events alone, and so can hold no other secret."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from fourheroes.core import SPECTATOR, AnyGame
from fourheroes.events import Step
from fourheroes.projections import printable
from fourheroes.projections.clicks import Choice, Click
from fourheroes.replays.copies import Copier
from fourheroes.tools.viewer.storyboard import Storyboard


def json_line(data: Any) -> bytes:
    return orjson.dumps(data, default=list) + b"\n"


class Turn(NamedTuple):
    """What a seat can do now."""

    is_mine: bool = False
    legal: Sequence[str] = ()
    choices: Sequence[Choice] = ()


class Telling(NamedTuple):
    """One step, as lines of the seat's copy and as a line for the page."""

    log: bytes
    page: bytes


class Window:
    """`tell` and `offer` prepare things, on any one thread. Clients read only `log`, `page` and `turn`."""

    def __init__(self, game: AnyGame, seat: int) -> None:
        self.seat = seat
        # A game without seats hides nothing, and its copy is the spectators'.
        self._copier = Copier(game, seat if game.seat_count else SPECTATOR)
        self._storyboard = Storyboard(game)
        self.log = [self._copier.header]
        self.page: list[bytes] = []
        self.head = b""
        """What the page needs before the first step."""

        self.turn = Turn()
        self.streams = 0

    def tell(self, step: Step, full_hash: str) -> Telling:
        seen, lines = self._copier.add(step, full_hash)
        shown = self._storyboard.add(seen)
        if step.number == 0:
            head = {**self._storyboard.head(), "title": self._storyboard.game.name, "extent": ""}
            self.head = json_line({"head": head})
        return Telling(lines, json_line({"step": shown}))

    def offer(self, legal: Sequence[str], has_script: bool) -> Turn:
        """Return the turn of this seat, which is to move."""
        choices = list(self._storyboard.game.story.clicks(self._storyboard.state, legal, has_script))
        shown = [Choice(command, [self._as_shown(click) for click in clicks]) for command, clicks in choices]
        return Turn(True, legal or [choice.command for choice in choices], shown)

    def publish(self, tellings: Sequence[Telling], turn: Turn) -> None:
        self.log += [telling.log for telling in tellings]
        self.page += [telling.page for telling in tellings]
        self.turn = turn

    def _as_shown(self, click: Click) -> Click:
        return click._replace(label=printable(click.label))
