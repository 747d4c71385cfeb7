"""One step: parse, decide, number and fold. A match, a verification and a bot's search all come through here."""

from collections.abc import Iterable

from fourheroes.core.dice import Dice
from fourheroes.core.errors import InputError
from fourheroes.core.game import Command, Flow, Game, Invariant, State
from fourheroes.events import Event, Opening, Step
from fourheroes.projections import Fold

MOST_EVENTS = 1_000_000
"""In one step."""


def unfold(flow: Flow, fold: Fold, state: State, first: int = 0) -> list[Event]:
    """Run rules to their end, numbering each event from `first` and folding it before they go on."""
    events: list[Event] = []
    send, keep, entry = flow.send, events.append, fold.get
    try:
        event = next(flow)
        for seq in range(first, first + MOST_EVENTS):
            # The one write to a frozen event, before anything else has seen it.
            event.__dict__["seq"] = seq
            if apply := entry(type(event)):
                apply(state, event)
            keep(event)
            event = send(seq)
    except StopIteration:
        return events
    raise InputError(f"this step has more than {MOST_EVENTS:,} events; expected rule numbers that settle")


def begin(game: Game, opening: Opening, seed: str) -> tuple[State, Step]:
    """Step 0, and the state after it."""
    opening = opening.replace(seq=0)
    state = game.initial(opening)
    events = unfold(game.rules.begin(state, Dice(seed, "rules", 0)), game.fold, state, 1)
    return state, Step(0, None, (opening, *events))


def interpret(game: Game, state: State, seed: str, last: Step, text: str) -> Command:
    """Text as the legal command of the step after `last`. Choices left to chance have a stream of their own."""
    return game.rules.parse(state, text, Dice(seed, "command", last.number + 1))


def advance(game: Game, state: State, seed: str, last: Step, command: Command) -> Step:
    """The step after `last`. The state moves with it, and is spoiled if this raises."""
    flow = game.rules.decide(state, command, Dice(seed, "rules", last.number + 1))
    text = str(command)
    events = unfold(flow, game.fold, state, last.events[-1].seq + 1)
    if not events:
        raise RuntimeError(f"the rules of {game.name} gave no event for {text!r}")
    return Step(last.number + 1, text, tuple(events))


def fold_events(game: Game, state: State | None, recorded: Iterable[Event]) -> State:
    """The state after recorded events. With no state yet, the first of them makes it; later it changes in place."""
    events, entry = iter(recorded), game.fold.get
    if state is None:
        state = game.initial(next(events))
    for event in events:
        if apply := entry(type(event)):
            apply(state, event)
    return state


def broken(invariants: Iterable[Invariant], state: State, step: Step) -> str | None:
    """What is wrong with the first invariant that does not hold after a step."""
    for invariant in invariants:
        try:
            verdict = invariant(state, step.events)
        except AssertionError as error:
            verdict = str(error) or False
        if verdict is not None and verdict is not True:
            return f"{invariant.__name__} does not hold" + (f": {verdict}" if verdict else "")
    return None
