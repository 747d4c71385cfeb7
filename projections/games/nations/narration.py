"""The narration of every event of a war, and the earlier events that explain it."""

from collections.abc import Iterator

from fourheroes.events import Arrival, Event
from fourheroes.events.nations import (
    AssaultEnded,
    AssaultStarted,
    AttackerReturned,
    AttackMade,
    CounterBlowDealt,
    LotDrawn,
    MatchStarted,
    ShieldGained,
    WarriorDied,
    WarriorEnlisted,
)
from fourheroes.projections import History, Names, Phrases
from fourheroes.projections.games.nations.feed import FEED


def enlistment(event: WarriorEnlisted, names: Names) -> Iterator[str]:
    details = "" if event.age is None else f" (age {event.age}, weight {event.weight})"
    yield f"{names[event.warrior]}{details} joins the {event.queue} of side {event.side} with {event.energy} energy"


def attack(event: AttackMade, names: Names) -> str:
    return f"{names[event.attacker]} strikes {names[event.defender]} {_effect(event)}"


def counter_blow(event: CounterBlowDealt, names: Names) -> str:
    return f"{names[event.defender]} strikes back at {names[event.attacker]} {_effect(event)}"


def _effect(blow: AttackMade | CounterBlowDealt) -> str:
    if blow.energy <= 0:
        return f"for {blow.damage}, a killing blow"
    return f"for {blow.damage}, leaving {blow.energy}"


NARRATION: Phrases = {
    **FEED,
    MatchStarted: "{armies[0].nation} goes to war with {armies[1].nation}",
    WarriorEnlisted: enlistment,
    LotDrawn: "The lot falls on side {side}",
    AssaultStarted: "Assault {assault}: {nation} (side {side}) attacks",
    AttackMade: attack,
    ShieldGained: "{warrior} gains a gold shield",
    CounterBlowDealt: counter_blow,
    AttackerReturned: "{warrior} goes to the back",
    AssaultEnded: "The assault ends; {quiet} in a row changed nothing",
}


def evidence(event: Event, history: History) -> Iterator[Event]:
    if isinstance(event, WarriorDied):
        for past in history.about(event.warrior, event):
            if _sets_energy(past, event.warrior):
                yield past
    elif isinstance(event, AttackMade) and event.damage == 0:
        yield from history.about(event.defender, event, ShieldGained)


def _sets_energy(event: Event, warrior: int) -> bool:
    if isinstance(event, Arrival):
        newcomer, _ = event.newcomer()
        return newcomer == warrior
    if isinstance(event, AttackMade):
        return event.defender == warrior and event.damage != 0
    return isinstance(event, CounterBlowDealt) and event.attacker == warrior
