"""The steps and feed lines of a match that the people at one screen may see."""

from collections import deque
from typing import Any

from fourheroes.core import Seats
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.secrets import Concealer
from fourheroes.events import Event, Step
from fourheroes.events.bus import raise_failure
from fourheroes.projections import GreatWizard, Phrases, UnitNames
from fourheroes.projections.text.phrases import plainly
from fourheroes.tools.screens.widgets import FEED_LINES

STEPS_RECALLED = 30
"""How many of its last steps are shown again when a match is resumed."""


class SeatReader:
    """A subscriber for one seat, or for spectators. It buffers steps and lines until the screen takes them."""

    def __init__(self, match: BaseMatch[Any, Any], seat: int) -> None:
        game, story = match.game, match.game.story
        self.units = UnitNames()
        self._steps: deque[Step] = deque(maxlen=STEPS_RECALLED)
        self._wizards_lines: deque[str] = deque(maxlen=FEED_LINES)
        can_conceal = isinstance(game.seats, Seats) and game.seats.conceal is not None
        self._concealer = Concealer(game, seat) if can_conceal else None

        self.phrases: Phrases = {Event: plainly, **story.narration}
        """The most detailed phrases for events that reveal no secret."""
        if game.has_secrets and not can_conceal:
            self.phrases = story.told_to_players(match.opening)

        self._wizard = GreatWizard(story.feed, self._wizards_lines.append)
        match.subscribe(self._see, Step, catch_up=True, on_error=raise_failure)

    def _see(self, step: Step) -> None:
        self._wizard.hear_step(step)
        if self._concealer is not None:
            step = self._concealer.step(step)
        self.units.learn(step.events)
        self._steps.append(step)

    def take_steps(self) -> list[Step]:
        """Return the steps since the last call, with their secrets concealed."""
        steps = list(self._steps)
        self._steps.clear()
        return steps

    def take_wizards_lines(self) -> list[str]:
        lines = [line for line in self._wizards_lines if line]
        self._wizards_lines.clear()
        return lines
