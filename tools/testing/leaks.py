"""Looking for a secret that reaches a seat which may not know it. Each check raises an AssertionError at a leak.

A game's `view` says what a seat may know. `follows_from_own_events` shows that all a seat is told follows from its own
events, and `events_tell_no_more` that those events are the same in matches that give it the same view.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from fourheroes.core import SPECTATOR, AnyGame, Dice, IllegalCommand, Match, Seats
from fourheroes.core.engine import Position
from fourheroes.core.secrets import Concealer
from fourheroes.events import Opening, Step
from fourheroes.projections import GreatWizard, Phrases, copy_state, snapshot
from fourheroes.projections.snapshot import differences
from fourheroes.tools.testing.properties import require
from fourheroes.tools.testing.referee import random_command
from fourheroes.tools.testing.seat_checks import AnyPosition

TWINS = 48
TWIN_STEPS = 10
OLD_COMMANDS = 12


def conceals(game: AnyGame) -> bool:
    return isinstance(game.seats, Seats) and game.seats.conceal is not None


def follows_from_own_events(match: Match) -> None:
    """Fold each seat's events alone. Its view, its refusals and the public lines must be those of the live match."""
    game, steps = match.game, list(match.journal.steps())
    tries = ["no such command", *list(dict.fromkeys(step.command for step in steps if step.command))[:OLD_COMMANDS]]
    for seat in range(SPECTATOR, len(match.opening.players) + 1):
        seen = list(map(Concealer(game, seat).step, steps))
        for words in game.story.feed, game.story.output:
            _compare_lines(_told(words, steps), _told(words, seen), seat)
        live, own = Position.after(game, match.seed, steps[:1]), Position.after(game, match.seed, seen[:1])
        for step, seen_step in zip(steps, seen, strict=True):
            if step.number > 0:
                live.assume(step.events)
                own.assume(seen_step.events)
                live.last, own.last = step, seen_step
            if seat != SPECTATOR:
                _compare_positions(live, own, seat, tries)


def _told(words: Callable[[Opening], Phrases], steps: Iterable[Step]) -> list[str]:
    lines: list[str] = []
    wizard = GreatWizard(words, lines.append)
    for step in steps:
        for event in step.events:
            wizard(event)
    return lines


def _compare_lines(public: list[str], own: list[str], seat: int) -> None:
    who = "a spectator" if seat == SPECTATOR else f"seat {seat}"
    for _, line, own_line in differences(public, own):
        raise AssertionError(
            f"the feed or the output tells everyone {line!r}, and the events of {who} give {own_line!r}"
        )


def _compare_positions(live: AnyPosition, own: AnyPosition, seat: int, tries: list[str]) -> None:
    when, view = f"after step {live.last.number}", live.game.seats.view
    for field, shown, known in differences(snapshot(view(live.state, seat)), snapshot(view(own.state, seat))):
        raise AssertionError(f"{when}, the view of seat {seat} has {shown!r} at {field}, and its events give {known!r}")
    if live.last.ending or live.to_move() != seat:
        return
    for text in tries:
        told, known = _answer(live, text), _answer(own, text)
        require(told == known, f"{when}, seat {seat} is answered {told!r} for {text!r}, and its events give {known!r}")


def _answer(position: AnyPosition, text: str) -> str:
    try:
        return f"accepted as {position.parse(text)}"
    except IllegalCommand as error:
        return str(error)


def events_tell_no_more(game: AnyGame, opening: Opening, seat: int, dice: Dice) -> None:
    """Play many matches side by side, with other dice and moves, and follow those that look alike to a seat."""
    starts = [Position.start(game, opening, str(dice.below(2**32))) for _ in range(TWINS)]
    twins = _alike([(start, Concealer(game, seat).step(start.last)) for start in starts], seat, dice)
    for _ in range(TWIN_STEPS):
        if twins[0].last.ending:
            return
        played = []
        for _ in range(TWINS):
            position = dice.choice(twins).copy()
            position.seed = str(dice.below(2**32))
            concealer = Concealer(game, seat, copy_state(position.state))
            step = position.advance(position.parse(random_command(position, dice)))
            played.append((position, concealer.step(step)))
        twins = _alike(played, seat, dice)


def _alike(played: list[tuple[AnyPosition, Step]], seat: int, dice: Dice) -> list[AnyPosition]:
    """Check that the same own command and view mean the same events. Return one such group, most likely a large one."""
    groups: dict[str, list[tuple[AnyPosition, Step]]] = defaultdict(list)
    keys = []
    for position, seen in played:
        keys.append(repr([seen.command, snapshot(position.game.seats.view(position.state, seat))]))
        groups[keys[-1]].append((position, seen))
    for group in groups.values():
        _, first = group[0]
        for _, other in group[1:]:
            if first.events != other.events:
                raise AssertionError(_leak(seat, first, other))
    return [position for position, _ in groups[dice.choice(keys)]]


def _leak(seat: int, one: Step, other: Step) -> str:
    pairs = zip([*one.events, None], [*other.events, None], strict=False)
    ours, theirs = next((ours, theirs) for ours, theirs in pairs if ours != theirs)
    problem = f"two matches give seat {seat} the same view after step {one.number}, but it sees {ours!r:.300} in one"
    advice = "conceal that or, if the seat may know it, put it in the view"
    return f"{problem} and {theirs!r:.300} in the other; {advice}"
