"""Looking for a secret that reaches a seat which may not know it. Each check raises an AssertionError at a leak.

A game's `view` says what a seat may know. `follows_from_own_events` shows that all a seat is told follows from its own
events, and `events_tell_no_more` that those events are the same in matches that give it the same view.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from fourheroes.core import SPECTATOR, AnyGame, Dice, IllegalCommand, Match, Seats
from fourheroes.core.engine import AnyPosition, Position
from fourheroes.core.secrets import Concealer
from fourheroes.events import Opening, Step
from fourheroes.projections import GreatWizard, Phrases, copy_state, snapshot
from fourheroes.projections.snapshot import differences
from fourheroes.tools.testing.properties import require
from fourheroes.tools.testing.referee import random_command
from fourheroes.tools.testing.seat_checks import with_a_number_changed, words_of

TWINS = 48
TWIN_STEPS = 10
MOST_TRIES = 60


def conceals(game: AnyGame) -> bool:
    return isinstance(game.seats, Seats) and game.seats.conceal is not None


def follows_from_own_events(match: Match) -> None:
    """Fold each seat's events alone. Its view, its refusals and the public lines must be those of the live match."""
    game, steps = match.game, list(match.journal.steps())
    tries = _commands_to_try(match, steps)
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


def _commands_to_try(match: Match, steps: list[Step]) -> list[str]:
    """Return commands that were played, others like them, small numbers, and the words of the help and a refusal."""
    dice, played = Dice(match.seed, "tries"), [step.command for step in steps if step.command]
    refusal = _answer(Position.after(match.game, match.seed, steps[:1]), "no such command")
    near = [text for command in played for text in with_a_number_changed(command, dice)]
    others = dict.fromkeys([*played, *near, *map(str, range(10)), *words_of(refusal)])
    return ["no such command", *dict.fromkeys(words_of(match.game.seats.help)), *dice.shuffled(others)[:MOST_TRIES]]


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


class _Twin(NamedTuple):
    """A position, with its last step as a seat sees it and as a spectator does."""

    position: AnyPosition
    seen: Step
    public: Step

    @classmethod
    def of(cls, position: AnyPosition, before: object, seat: int) -> "_Twin":
        seen = Concealer(position.game, seat, copy_state(before)).step(position.last)
        return cls(position, seen, Concealer(position.game, SPECTATOR, before).step(position.last))


def events_tell_no_more(game: AnyGame, opening: Opening, seat: int, dice: Dice) -> None:
    """Play many matches side by side, with other dice and moves, and follow those that look alike to a seat."""
    starts = [Position.start(game, opening, str(dice.below(2**32))) for _ in range(TWINS)]
    twins = _alike([_Twin.of(start, None, seat) for start in starts], seat, dice)
    for _ in range(TWIN_STEPS):
        if twins[0].last.ending:
            return
        played = []
        for _ in range(TWINS):
            position = dice.choice(twins).copy()
            position.seed = str(dice.below(2**32))
            before = copy_state(position.state)
            position.advance(position.parse(random_command(position, dice)))
            played.append(_Twin.of(position, before, seat))
        twins = _alike(played, seat, dice)


def _alike(played: list[_Twin], seat: int, dice: Dice) -> list[AnyPosition]:
    """Check that the same own command and view mean the same events. Return one such group, most likely a large one."""
    groups: dict[str, list[_Twin]] = defaultdict(list)
    keys = []
    for twin in played:
        view = twin.position.game.seats.view(twin.position.state, seat)
        keys.append(repr([twin.seen.command, snapshot(view)]))
        groups[keys[-1]].append(twin)
    for first, *others in groups.values():
        for other in others:
            if first.seen.events != other.seen.events:
                raise AssertionError(_leak(seat, "it", first.seen, other.seen))
            if first.public.events != other.public.events:
                raise AssertionError(_leak(seat, "a spectator", first.public, other.public))
    return [twin.position for twin in groups[dice.choice(keys)]]


def _leak(seat: int, who: str, one: Step, other: Step) -> str:
    pairs = zip([*one.events, None], [*other.events, None], strict=False)
    ours, theirs = next((ours, theirs) for ours, theirs in pairs if ours != theirs)
    problem = f"two matches give seat {seat} the same view after step {one.number}, but {who} sees {ours!r:.300}"
    advice = "conceal that or, if the seat may know it, put it in the view"
    return f"{problem} in one and {theirs!r:.300} in the other; {advice}"
