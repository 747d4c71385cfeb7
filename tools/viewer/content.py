"""Everything that the page shows, worked out here so that the page holds no rule and no fold."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from fourheroes.core.scores import has_own_scores, scores_of
from fourheroes.events import Death, Event, Revival, units
from fourheroes.projections import printable
from fourheroes.projections.names import PlayerNames
from fourheroes.projections.phrases import narrate, phrase
from fourheroes.projections.scene import Piece, Scene
from fourheroes.projections.snapshot import as_lines
from fourheroes.replays import Log, LogError, verify
from fourheroes.replays.explanation import DEEPEST, WIDEST, working_of
from fourheroes.replays.index import Index

MOST_STEPS = 5_000
MOST_EVENTS = 500_000
MOST_PIECES = 1_000_000
"""Drawn, over all the steps."""

PLAIN_LINES = 60


def content(log: Log, first: int, last: int | None) -> dict[str, Any]:
    last = _check_size(log, first, last)
    verdict, index, story = _verdict(log), Index(log, last, in_memory=True), log.game.story
    seqs = range(index.seqs(first).start, index.seqs(last).stop)
    feed, players = story.feed(index.event(0)), index.names.players
    return {
        "title": printable(Path(log.path).name),
        "game": log.game.name,
        "stepName": story.step_name,
        "first": first,
        "verdict": verdict,
        "names": [printable(players.put_in(name)) for name in index.names.values()],
        **_steps(log, first, last, players),
        "shown": [seqs.start, seqs.stop],
        "events": list(_events(index, seqs)),
        "deepest": DEEPEST,
        "widest": WIDEST,
        "feed": [(seq, line) for seq in seqs for line in phrase(feed, index.event(seq), index.names) if line],
    }


def _verdict(log: Log) -> dict[str, str]:
    """Return what the header says of the log, and the kind of statement that this is."""
    if log.copy_in_words is not None:
        return {"kind": "copy", "text": f"This is {log.copy_in_words}. Only the full log can verify it."}
    verdict = verify(log)
    if verdict.problem is None:
        return {"kind": "verified", "text": f"✓ Verified. Head {verdict.head}"}
    problem = printable(f"line {verdict.problem.line}: {verdict.problem.problem}")
    return {"kind": "failed", "text": f"✗ Not verified: {problem}"}


def _check_size(log: Log, first: int, last: int | None) -> int:
    """Return the last step to show, or refuse a range that is too large."""
    events = 0
    for frame in log.frames():
        step = frame.start.step
        if step >= first:
            events += len(frame.lines)
        if step > first and (events > MOST_EVENTS or step - first > MOST_STEPS):
            raise _too_large(log, first, step - 1)
        if step == last:
            break
    if (wanted := first if last is None else last) > step:
        raise log.no_such_step(wanted, step)
    return step


def _too_large(log: Log, first: int, fits: int) -> LogError:
    limits = f"{MOST_STEPS:,} steps, {MOST_EVENTS:,} events and {MOST_PIECES:,} pieces drawn"
    return LogError(f"too large for one page ({limits} at most); try a range: --steps {first}-{fits}", log.path)


def _steps(log: Log, first: int, last: int, players: PlayerNames) -> dict[str, Any]:
    """Most pieces stay put from step to step, so each is stored once and the steps refer to it."""
    draw, drawn = log.game.story.scene or plain_scene, 0
    pieces: dict[Piece, int] = {}
    steps = []
    series: dict[str, str] = {}
    for step, state in log.moments(last):
        if step.number < first:
            continue
        scene = draw(state, step.events)
        if (drawn := drawn + len(scene.pieces)) > MOST_PIECES and step.number > first:
            raise _too_large(log, first, step.number - 1)
        ending = f". The end: {step.ending.reason}" if step.ending else ""
        if step.ending and has_own_scores(log.game):
            scores = scores_of(log.game, log.opening, state, step.ending) or ()
            ending += ". Scores: " + ", ".join(f"Player {seat} {score:+}" for seat, score in enumerate(scores, 1))
        series = series or {printable(name): printable(players.put_in(name)) for name in scene.health}
        steps.append(
            {
                "size": (scene.width, scene.height),
                "caption": printable(players.put_in(scene.caption + ending)),
                "command": step.command and printable(step.command[:120]),
                "pieces": [pieces.setdefault(piece, len(pieces)) for piece in scene.pieces],
                "health": {printable(name): value for name, value in scene.health.items()},
                "deaths": sum(isinstance(event, Death) for event in step.events),
                "revivals": sum(isinstance(event, Revival) for event in step.events),
            }
        )
    return {
        "steps": steps,
        "series": series,
        "pieces": [_as_shown(piece, players) for piece in pieces],
        "legend": [
            (printable(players.put_in(name)), _as_shown(piece, players)) for name, piece in scene.legend.items()
        ],
        "ground": scene.ground,
        "tiles": dict(scene.tiles),
    }


def _as_shown(piece: Piece, players: PlayerNames) -> Piece:
    """Return a piece with the players' names in its text, and no control character but the line break."""
    if not players and piece.text.isprintable():
        return piece
    return piece._replace(text="\n".join(map(printable, players.put_in(piece.text).split("\n"))))


def _events(index: Index, shown: range) -> Iterator[tuple[Any, ...]]:
    """Yield the events of the range, and those before it that their explanations reach."""
    story, waiting, earlier = index.log.game.story, list(shown), set[int]()
    while waiting:
        event = index.event(waiting.pop())
        evidence = [each.seq for each in story.evidence(event, index)]
        for seq in evidence if event.cause is None else [*evidence, event.cause]:
            if seq < shown.start and seq not in earlier:
                earlier.add(seq)
                waiting.append(seq)
        text = narrate(story.narration, event, index.names)
        yield event.seq, index.step_of(event.seq), text, event.cause, units(event), evidence, working_of(index, event)


def plain_scene(state: object, _: Sequence[Event]) -> Scene:
    """Draw the state as text, one field a line, for a game that has no scene."""
    lines = [line[:70] for line in islice(as_lines(state), PLAIN_LINES)]
    label = Piece("label", 0.3, 0.3, "ink", "\n".join(lines), height=0.5)
    return Scene(14, max(4, 0.6 + 0.5 * len(lines)), "The state", [label], {})
