"""The page's data for each step of a match. Everything is computed here, so the page needs no rules and no fold."""

from collections.abc import Iterable, Iterator
from typing import Any

from fourheroes.core import AnyGame, Seats
from fourheroes.core.engine.scores import has_own_scores, scores_of
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.events import Arrival, Death, Ending, Event, Revival, Step, units
from fourheroes.projections import History, printable
from fourheroes.projections.scene import Piece, Scene
from fourheroes.projections.text.phrases import narrate, phrase, result_in_words
from fourheroes.replays.explain.why import DEEPEST, WIDEST, working_of
from fourheroes.tools.viewer.plain import plain_scene

Json = dict[str, Any]

LONGEST_COMMAND = 120


class Storyboard:
    """A converter from a match's steps, given in order, to the page's data. It knows only the events it is given.

    Most pieces and figures stay the same from step to step, so a step's data has only those that are new.
    """

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.state: Any = None
        self.history = History()
        self._first_scene: Scene | None = None
        self._series: dict[str, None] = {}
        self._pieces: dict[Piece, int] = {}
        self._figures: dict[int, str] = {}
        self._names_given = 0
        self._new_lives: dict[int, bool] = {}

    def apply(self, step: Step) -> None:
        """Apply a step without producing data for the page."""
        try:
            self.state = self.game.state_after(self.state, step.events)
        except FAILURES as error:
            raise code_error(error, f"in step {step.number} of {self.game.name}") from error
        self.history(step)
        for event in step.events:
            if isinstance(event, Arrival):
                self._new_lives[event.newcomer()[0]] = True
            elif isinstance(event, (Death, Revival)):
                self._new_lives.update(dict.fromkeys(units(event)[:1], isinstance(event, Revival)))

    def add(self, step: Step) -> Json:
        """Apply a step, and return the page's data for it."""
        seats, story, names = self.game.seats, self.game.story, self.history.names
        mover = seats.seat_to_move(self.state) if step.number and isinstance(seats, Seats) else None
        self.apply(step)
        scene = plain_scene(self.game, self.state) if story.scene is None else story.scene(self.state, step.events)
        is_first, self._first_scene = self._first_scene is None, self._first_scene or scene
        self._series.update(dict.fromkeys(map(printable, scene.health)))
        feed, told = story.feed(self.history.opening), [self.event(event) for event in step.events]
        changed = set(names) if is_first else {unit for event in told for unit in event[4]}
        changed.update(piece.unit for piece in scene.pieces if piece.unit is not None)
        new_pieces = [piece for piece in dict.fromkeys(scene.pieces) if piece not in self._pieces]
        self._pieces.update({piece: number for number, piece in enumerate(new_pieces, len(self._pieces))})
        new_names = [printable(names[unit]) for unit in range(self._names_given, len(names))]
        lives, self._new_lives, self._names_given = self._new_lives, {}, len(names)
        return {
            "number": step.number,
            "size": (scene.width, scene.height),
            "deed": printable(scene.last_action) if scene.last_action else self._last_action(step, mover),
            "caption": printable(self._result(scene, step.ending) if step.ending else scene.caption),
            "command": step.command and printable(step.command[:LONGEST_COMMAND]),
            "over": step.ending is not None,
            "newPieces": [self._piece_as_shown(piece) for piece in new_pieces],
            "pieces": [self._pieces[piece] for piece in scene.pieces],
            "health": {printable(name): value for name, value in scene.health.items()},
            "deaths": sum(isinstance(event, Death) for event in step.events),
            "revivals": sum(isinstance(event, Revival) for event in step.events),
            "names": new_names,
            "lives": list(lives.items()),
            "figures": list(self._new_figures(sorted(changed))),
            "events": told,
            "feed": [(event.seq, line) for event in step.events for line in phrase(feed, event, names) if line],
        }

    def head(self) -> Json:
        """Return the data that applies to the whole match. A step must have been added first."""
        scene = self._first_scene
        assert scene is not None
        return {
            "stepName": self.game.story.step_name,
            "deepest": DEEPEST,
            "widest": WIDEST,
            "series": list(self._series),
            "legend": [(printable(name), self._piece_as_shown(piece)) for name, piece in scene.legend.items()],
            "ground": scene.ground,
            "tiles": dict(scene.tiles),
            "rulers": scene.rulers,
            "stretch": scene.stretch,
            "least": scene.min_cell_size,
        }

    def event(self, event: Event) -> tuple[Any, ...]:
        """Return an event's seq, step, text, cause, units, evidence and working (its calculation)."""
        story, history = self.game.story, self.history
        text = narrate(story.narration, event, history.names)
        evidence = [each.seq for each in story.evidence(event, history)]
        working = working_of(story, history, event)
        return event.seq, history.step_of(event.seq), text, event.cause, units(event), evidence, working

    def _last_action(self, step: Step, mover: int | None) -> str:
        """Say who has just done what. This is used when the scene has no `last_action`."""
        first, narration = step.events[0], self.game.story.narration
        if step.number == 0:
            return "The match begins"
        if mover is None or step.command is None or type(first) in narration:
            return narrate(narration, first, self.history.names)
        return f"{printable(self.history.names.player(mover))}: {printable(step.command[:LONGEST_COMMAND])}"

    def _result(self, scene: Scene, ending: Ending) -> str:
        if scene.result:
            return scene.result
        scores = scores_of(self.game, self.history.opening, self.state, ending) or ()
        has_contest = ending.winner is not None or len(scores) > 1
        names = self.history.names
        text = result_in_words(ending, names.players) if has_contest else f"The end: {ending.reason}"
        if has_own_scores(self.game):
            text += ". Scores: " + ", ".join(f"{names.player(seat)} {score:+}" for seat, score in enumerate(scores, 1))
        return text

    def _new_figures(self, changed: Iterable[int]) -> Iterator[tuple[int, str]]:
        figures = self.game.story.figures
        for unit in changed:
            text = "\n".join(figures(self.state, unit))
            if text != self._figures.get(unit, ""):
                self._figures[unit] = text
                yield unit, self._lines_as_shown(text)

    def _lines_as_shown(self, text: str) -> str:
        return "\n".join(map(printable, text.split("\n")))

    def _piece_as_shown(self, piece: Piece) -> Piece:
        if piece.text.isprintable():
            return piece
        return piece._replace(text=self._lines_as_shown(piece.text))
