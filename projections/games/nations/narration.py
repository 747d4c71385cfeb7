"""The narration of every event of a war, and the earlier events that explain it."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Arrival, Event
from fourheroes.events import nations as events
from fourheroes.projections import History, Names, Phrases
from fourheroes.projections.games.nations.feed import FEED


def enlistment(event: events.WarriorEnlisted, names: Names) -> Iterator[str]:
    details = "" if event.age is None else f" (age {event.age}, weight {event.weight})"
    yield f"{names[event.warrior]}{details} joins the {event.queue} of side {event.side} with {event.energy} energy"


def attack(event: events.AttackMade, names: Names) -> str:
    return f"{names[event.attacker]} strikes {names[event.defender]} {_effect(event)}"


def counter_blow(event: events.CounterBlowDealt, names: Names) -> str:
    return f"{names[event.defender]} strikes back at {names[event.attacker]} {_effect(event)}"


def _effect(blow: events.AttackMade | events.CounterBlowDealt) -> str:
    if blow.energy <= 0:
        return f"for {blow.damage}, a killing blow"
    return f"for {blow.damage}, leaving {blow.energy}"


NARRATION: Phrases = {
    **FEED,
    events.MatchStarted: "{armies[0].nation} goes to war with {armies[1].nation}",
    events.WarriorEnlisted: enlistment,
    events.LotDrawn: "Side {side} is chosen at random to attack first",
    events.AssaultStarted: "Assault {assault}: {nation} (side {side}) attacks",
    events.AttackMade: attack,
    events.ShieldGained: "{warrior} gains a gold shield",
    events.CounterBlowDealt: counter_blow,
    events.AttackerReturned: "{warrior} goes to the back",
    events.AssaultEnded: "The assault ends; {quiet} in a row changed nothing",
}


def news(step: Sequence[Event]) -> Iterator[Event]:
    """Leave out the bookkeeping, and a death that the line of a killing blow has already told."""
    for event in step:
        is_told = isinstance(event, events.WarriorDied) and event.killer is not None
        if not is_told and not isinstance(
            event, events.WarriorEnlisted | events.AttackerReturned | events.AssaultEnded
        ):
            yield event


def evidence(event: Event, history: History) -> Iterator[Event]:
    if isinstance(event, events.WarriorDied):
        for past in history.about(event.warrior, event):
            if _sets_energy(past, event.warrior):
                yield past
    elif isinstance(event, events.AttackMade) and event.damage == 0:
        yield from history.about(event.defender, event, events.ShieldGained)


def _sets_energy(event: Event, warrior: int) -> bool:
    if isinstance(event, Arrival):
        newcomer, _ = event.newcomer()
        return newcomer == warrior
    if isinstance(event, events.AttackMade):
        return event.defender == warrior and event.damage != 0
    return isinstance(event, events.CounterBlowDealt) and event.attacker == warrior
