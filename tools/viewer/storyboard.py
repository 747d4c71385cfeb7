"""The page's data for each step of a match. Everything is computed here, so the page needs no rules and no fold."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from fourheroes.core import AnyGame
from fourheroes.core.engine.scores import scores_in_words, scores_of
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.events import Arrival, Death, DefinitionError, Ending, Event, Revival, SeatForfeited, Step, units
from fourheroes.projections import History, Piece, Scene, printable
from fourheroes.projections.guide import totals_as_rows
from fourheroes.projections.narrator import Narrator
from fourheroes.projections.text.phrases import BadPhrase, phrase
from fourheroes.replays.explain.why import DEEPEST, WIDEST, working_of
from fourheroes.tools.position_text import lines_of_state, text_scene

Json = dict[str, Any]

LONGEST_COMMAND = 120


class Storyboard:
    """A converter from a match's steps, given in order, to the page's data. It knows only the events it is given.

    Most pieces and figures stay the same from step to step, so a step's data has only those that are new.
    """

    def __init__(self, game: AnyGame, you: int | None = None) -> None:
        """`you` is the seat of the reader, if the page is for a player."""
        self.game = game
        self.state: Any = None
        self.history = History()
        self.history.names.you = you
        self._ground: Sequence[str] = ()
        self._first_scene: Scene | None = None
        self._series: dict[str, None] = {}
        self._pieces: dict[Piece, int] = {}
        self._figures: dict[int, str] = {}
        self._names_given = 0
        self._new_lives: dict[int, bool | int] = {}
        """For each unit that has arrived, died or been revived: True if it lives, and else the `seq` of its death."""

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.game.story, self.history.opening, self.history.names)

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
                self._new_lives.update(dict.fromkeys(units(event)[:1], isinstance(event, Revival) or event.seq))

    def add(self, step: Step) -> Json:
        """Apply a step, and return the page's data for it."""
        self.apply(step)
        try:
            return self._data_of(step)
        except (DefinitionError, BadPhrase) as error:
            raise code_error(error, f"in step {step.number} of {self.game.name}") from error

    def _data_of(self, step: Step) -> Json:
        story, names = self.game.story, self.history.names
        if story.scene is None:
            scene = text_scene(lines_of_state(self.game, self.state, is_over=step.ending is not None))
        else:
            scene = story.scene(self.state, step.events)
        new_ground, self._ground = None if scene.ground == self._ground else scene.ground, scene.ground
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
            "deed": printable(self._last_action(step, scene)),
            "caption": printable(scene.caption),
            "ground": new_ground,
            "command": step.command and printable(step.command[:LONGEST_COMMAND]),
            "over": step.ending is not None,
            "newPieces": [piece_as_shown(piece) for piece in new_pieces],
            "pieces": [self._pieces[piece] for piece in scene.pieces],
            "health": {printable(name): value for name, value in scene.health.items()},
            "deaths": sum(isinstance(event, Death) for event in step.events),
            "revivals": sum(isinstance(event, Revival) for event in step.events),
            "names": new_names,
            "lives": list(lives.items()),
            "figures": list(self._new_figures(sorted(changed))),
            "events": told,
            "feed": [(event.seq, line) for event in step.events for line in phrase(feed, event, names) if line],
            **({} if step.ending is None else self._ending(scene, step.ending)),
        }

    def head(self) -> Json:
        """Return the data that applies to the whole match. A step must have been added first."""
        scene, opening = self._first_scene, self.history.opening
        assert scene is not None
        return {
            "stepName": self.game.story.step_name,
            "deepest": DEEPEST,
            "widest": WIDEST,
            "series": list(self._series),
            "legend": [(printable(name), piece_as_shown(piece)) for name, piece in scene.legend.items()],
            "goal": printable(self.game.goal(opening)),
            "powers": [[*map(printable, power)] for power in self.game.powers(opening)],
            "hasFeed": Event not in self.game.story.feed(opening),
            "isGrid": scene.is_grid,
            "labels": [[*map(printable, map(str, each))] for each in (scene.row_labels, scene.column_labels)],
            "tiles": dict(scene.tiles),
            "rulers": scene.rulers,
            "stretch": scene.stretch,
            "least": scene.min_cell_size,
        }

    def event(self, event: Event) -> tuple[Any, ...]:
        """Return an event's seq, step, text, cause, units, evidence and working (its calculation)."""
        story, history = self.game.story, self.history
        text = self.narrator.line(event)
        evidence = [each.seq for each in story.evidence(event, history)]
        working = working_of(story, history, event)
        return event.seq, history.step_of(event.seq), text, event.cause, units(event), evidence, working

    def _last_action(self, step: Step, scene: Scene) -> str:
        """Say who has just done what."""
        if isinstance(step.ending, SeatForfeited):
            return step.ending.reason_among(self.history.opening.players)
        if scene.last_action:
            return scene.last_action
        if step.number == 0:
            return "The match begins"
        news = self.narrator.news(step.events)
        return news[0][1] if news else self.narrator.line(step.events[0])

    def _ending(self, scene: Scene, ending: Ending) -> Json:
        """Return the verdict and the totals."""
        game, history = self.game, self.history
        scores = scores_of(game, history.opening, self.state, ending) or ()
        own_result = "" if isinstance(ending, SeatForfeited) else scene.result
        verdict = own_result or self.narrator.verdict(ending, scores) + scores_in_words(game, history.opening, scores)
        events = (event for step in range(len(history.first_seqs) - 1) for event in history.events_of(step))
        rows = totals_as_rows(game.story.totals(self.state, events, history.names))
        return {"caption": printable(verdict), "totals": [[*map(printable, row)] for row in rows]}

    def _new_figures(self, changed: Iterable[int]) -> Iterator[tuple[int, str]]:
        figures = self.game.story.figures
        for unit in changed:
            text = "\n".join(figures(self.state, unit))
            if text != self._figures.get(unit, ""):
                self._figures[unit] = text
                yield unit, _lines_as_shown(text)


def _lines_as_shown(text: str) -> str:
    return text if text.isprintable() else "\n".join(map(printable, text.split("\n")))


def piece_as_shown(piece: Piece) -> tuple[Any, ...]:
    """Return a piece as the page's scripts read it."""
    x, y, width, height = piece.box
    text = _lines_as_shown(piece.text)
    return piece.shape, x, y, piece.tone, text, width, height, piece.health, piece.unit, piece.event
