"""Looking for a secret that reaches a seat which may not know it. Each check raises an AssertionError at a leak.

A game's `view` defines what a seat may know. `follows_from_own_events` checks that everything a seat is told can be
computed from its own events. `events_tell_no_more` checks that matches with the same view give it the same events,
except for an order that does not matter, such as the order in which the cards of a sorted hand were dealt.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from fourheroes.core import SPECTATOR, AnyGame, Dice, IllegalCommand, Match, Seats
from fourheroes.core.engine.position import AnyPosition, Position
from fourheroes.core.engine.secrets import Concealer
from fourheroes.events import Event, Opening, Step
from fourheroes.events.bus import publish_steps
from fourheroes.events.codec import as_data
from fourheroes.projections import GreatWizard, Phrases, copy_state
from fourheroes.projections.states.snapshot import differences, state_differences, whole_snapshot
from fourheroes.tools.testing.properties import require
from fourheroes.tools.testing.referee import random_command
from fourheroes.tools.testing.seat_checks import with_a_number_changed, words_of

TWINS = 48
TWIN_STEPS = 10
MOST_TRIES = 60


def follows_from_own_events(match: Match) -> None:
    """Rebuild the state from each seat's events alone. Its view, refusals and output must equal the live match's."""
    game, steps = match.game, list(match.journal.steps())
    tries = _commands_to_try(match, steps)
    for seat in range(SPECTATOR, len(match.opening.players) + 1):
        seen = list(map(Concealer(game, seat).step, steps))
        for words in game.story.feed, game.story.output:
            _compare_lines(_told(words, steps), _told(words, seen), seat)
        live, own = Position.after(game, match.seed, steps[:1]), Position.after(game, match.seed, seen[:1])
        for step, seen_step in zip(steps, seen, strict=True):
            if step.number > 0:
                live.apply_step(step)
                own.apply_step(seen_step)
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
    publish_steps(steps, GreatWizard(words, lines.append))
    return lines


def _compare_lines(public: list[str], own: list[str], seat: int) -> None:
    who = "a spectator" if seat == SPECTATOR else f"seat {seat}"
    for _, line, own_line in differences(public, own):
        raise AssertionError(
            f"the feed or the output tells everyone {line!r}, and the events of {who} give {own_line!r}"
        )


def _compare_positions(live: AnyPosition, own: AnyPosition, seat: int, tries: list[str]) -> None:
    when, view = f"after step {live.last.number}", live.game.seats.view
    for field, shown, known in state_differences(view(live.state, seat), view(own.state, seat)):
        raise AssertionError(f"{when}, the view of seat {seat} has {shown!r} at {field}, and its events give {known!r}")
    if live.last.ending or seat not in live.seats_to_move():
        return
    if isinstance(seats := live.game.seats, Seats) and seats.has_secrets and not seats.forced(live.state):
        # The screens make a seat's choices from the state that its own events give, so that must not fail.
        list(live.game.story.clicks(copy_state(own.state), list(live.legal(seat)), False))
    for text in tries:
        told, known = _answer(live, text, seat), _answer(own, text, seat)
        require(told == known, f"{when}, seat {seat} is answered {told!r} for {text!r}, and its events give {known!r}")


def _answer(position: AnyPosition, text: str, seat: int | None = None) -> str:
    try:
        return f"accepted as {position.parse(text, seat=seat)}"
    except IllegalCommand as error:
        return str(error)


class _Twin(NamedTuple):
    """One of many parallel matches: its position, and its steps as each seat has seen them. Index 0 is a spectator."""

    position: AnyPosition
    seen: tuple[tuple[Step, ...], ...]

    @classmethod
    def of(cls, position: AnyPosition, before: object = None, earlier: "_Twin | None" = None) -> "_Twin":
        """Return the twin for a position after a step, given the state and the twin from before that step."""
        seen = []
        for seat in range(SPECTATOR, position.seat_count + 1):
            step = Concealer(position.game, seat, copy_state(before)).step(position.last)
            seen.append((*(earlier.seen[seat] if earlier else ()), step))
        return cls(position, tuple(seen))

    def event(self, seat: int, place: int) -> Event:
        return self.seen[seat][-1].events[place]

    def sees_whole(self, seat: int, place: int) -> bool:
        """Tell whether nothing in one of the last step's events is concealed from a seat."""
        return self.event(seat, place) == self.position.last.events[place]

    def is_private(self, seat: int, place: int) -> bool:
        """Tell whether a seat knows one of the last step's events better than some other seat does."""
        others = [other for other in range(1, len(self.seen)) if other != seat] or [SPECTATOR]
        return seat != SPECTATOR and not all(self.sees_whole(other, place) for other in others)


def events_tell_no_more(game: AnyGame, opening: Opening, seat: int, dice: Dice) -> None:
    """Play many matches with different dice and moves. If a seat has the same view in two, its events must agree."""
    starts = [Position.start(game, opening, str(dice.below(2**32))) for _ in range(TWINS)]
    twins = _alike([_Twin.of(start) for start in starts], seat, dice)
    for _ in range(TWIN_STEPS):
        if twins[0].position.last.ending:
            return
        played = []
        for _ in range(TWINS):
            twin = dice.choice(twins)
            position = twin.position.copy()
            position.seed = str(dice.below(2**32))
            before = copy_state(position.state)
            position.advance(position.parse(random_command(position, dice)))
            played.append(_Twin.of(position, before, twin))
        twins = _alike(played, seat, dice)


def _alike(played: list[_Twin], seat: int, dice: Dice) -> list[_Twin]:
    """Group matches by a seat's command and view, and check each group's events. Return a group, likely a large one."""
    game = played[0].position.game
    groups: dict[str, list[_Twin]] = defaultdict(list)
    keys = []
    for twin in played:
        view = game.seats.view(twin.position.state, seat)
        keys.append(repr([twin.seen[seat][-1].command, whole_snapshot(view)]))
        groups[keys[-1]].append(twin)
    for first, *others in groups.values():
        for other in others:
            for observer, who in (seat, "it"), (SPECTATOR, "a spectator"):
                if not _tell_the_same(first, other, observer):
                    raise AssertionError(_leak(seat, who, first.seen[observer][-1], other.seen[observer][-1]))
    return groups[dice.choice(keys)]


def _tell_the_same(one: _Twin, other: _Twin, seat: int) -> bool:
    """Tell whether a seat sees the same events in two last steps, or the same in an order that gives nothing away.

    An example is the order in which a sorted hand was dealt: the seat sees those events in full, and either they are
    its own secret or the state does not keep their order. The order of concealed events, or of a deck, is a leak.
    """
    ours, theirs = one.seen[seat][-1].events, other.seen[seat][-1].events
    if len(ours) != len(theirs):
        return False
    places = [place for place in range(len(ours)) if ours[place] != theirs[place]]
    if not all(twin.sees_whole(seat, place) for twin in (one, other) for place in places):
        return False
    if _contents(ours, places) != _contents(theirs, places):
        return False
    if all(twin.is_private(seat, place) for twin in (one, other) for place in places):
        return True
    game = one.position.game
    return not any(state_differences(*(Position.after(game, "", twin.seen[seat]).state for twin in (one, other))))


def _contents(events: tuple[Event, ...], places: list[int]) -> Any:
    """Return some events as data that is the same whatever their order, and whatever the order within their tuples."""
    return _in_a_fixed_order([as_data(events[place]) | {"seq": None, "cause": None} for place in places])


def _in_a_fixed_order(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _in_a_fixed_order(value) for key, value in data.items()}
    return sorted(map(_in_a_fixed_order, data), key=repr) if isinstance(data, list) else data


def _leak(seat: int, who: str, one: Step, other: Step) -> str:
    pairs = zip([*one.events, None], [*other.events, None], strict=False)
    ours, theirs = next((ours, theirs) for ours, theirs in pairs if ours != theirs)
    problem = f"two matches give seat {seat} the same view after step {one.number}, but {who} sees {ours!r:.300}"
    advice = "conceal that or, if the seat may know it, put it in the view"
    return f"{problem} in one and {theirs!r:.300} in the other; {advice}"
