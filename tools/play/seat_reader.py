"""What one seat, or a spectator, knows of a match. Line mode and the terminal screens show only what is here."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from fourheroes.core import SPECTATOR
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.scores import scores_in_words
from fourheroes.core.engine.secrets import Concealer, why_secrets_are_unknown
from fourheroes.core.failures import code_error
from fourheroes.events import Event, SeatForfeited, Step
from fourheroes.projections import Choice, Scene, UnitNames
from fourheroes.projections.clicks import buttons
from fourheroes.projections.guide import Totals
from fourheroes.projections.narrator import Narrator
from fourheroes.tools.position_text import scene_as_text

STEPS_RECALLED = 30
"""How many of its last steps are told again when a match is resumed."""


class SeatReader:
    """A subscriber that conceals each step for one seat, and keeps it until a screen takes it.

    A game may have secrets without saying which they are. Then only its public output is told, and it has no scene.
    """

    def __init__(self, match: BaseMatch[Any, Any], seat: int) -> None:
        self._match, self._game, self._seat = match, match.game, seat
        self._knows_secrets = why_secrets_are_unknown(match.game) is not None
        self._concealer = self._new_concealer()
        self._known_state: Any = None
        self._steps: deque[Step] = deque(maxlen=STEPS_RECALLED)
        self.names = UnitNames()
        self.names.you = None if seat == SPECTATOR else seat
        self.narrator = Narrator(match.game.story, match.opening, self.names, self._knows_secrets)
        self.subscription = match.subscribe(self._see, Step, catch_up=True, on_error=self._fail)

    def _new_concealer(self) -> Concealer | None:
        return Concealer(self._game, self._seat) if self._game.has_secrets and not self._knows_secrets else None

    def _see(self, step: Step) -> None:
        if self._concealer is not None:
            step = self._concealer.step(step)
            self._known_state = self._game.state_after(self._known_state, step.events)
        self.names.learn(step.events)
        self._steps.append(step)
        self._last = step

    def _fail(self, _: object, step: Step, error: Exception) -> NoReturn:
        raise code_error(error, f"in step {step.number} of {self._game.name}") from error

    @property
    def state(self) -> Any:
        """The state as this seat knows it, or None if the game does not say what that is."""
        return self._known_state if self._game.has_secrets else self._match.state

    def take_steps(self) -> list[Step]:
        """Return the steps since the last call."""
        steps = list(self._steps)
        self._steps.clear()
        return steps

    def scene(self) -> Scene | None:
        draw = self._game.story.scene
        return None if draw is None or self._knows_secrets else draw(self.state, self._last.events)

    def position_lines(self) -> list[str]:
        """Return what line mode shows the seat to move: the game's own lines, or else its scene, or else its fields."""
        seat = self._seat or self._match.to_move
        seats, view = self._game.seats, self._match.view(seat)
        scene = self.scene() if seats.show is None else None
        return seats.lines(view, seat) if scene is None else [*scene_as_text(scene), seats.prompt(view, seat)]

    def choices(self, legal: Sequence[str], has_script: bool) -> list[Choice]:
        if self._knows_secrets:
            return buttons(None, legal, has_script)
        return self.narrator.choices(self.state, legal, has_script)

    def verdict(self) -> str:
        """Say who has won a finished match, with the scores if the game has its own."""
        ending, scores, scene = self._match.outcome, self._match.scores or (), self.scene()
        assert ending is not None
        if scene is not None and scene.result and not isinstance(ending, SeatForfeited):
            return scene.result
        return self.narrator.verdict(ending, scores) + scores_in_words(self._game, self._match.opening, scores)

    def totals(self) -> Totals:
        return {} if self._knows_secrets else self._game.story.totals(self.state, self._all_events(), self.names)

    def _all_events(self) -> Iterator[Event]:
        concealer = self._new_concealer()
        for step in self._match.journal.steps():
            yield from step.events if concealer is None else concealer.step(step).events
