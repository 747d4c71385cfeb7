"""Every event of a war in words, and the earlier events that explain it."""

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
from fourheroes.projections.nations.feed import FEED


def start(event: MatchStarted, _: Names) -> Iterator[str]:
    yield f"{event.armies[0].nation} goes to war with {event.armies[1].nation}"


def enlistment(event: WarriorEnlisted, names: Names) -> Iterator[str]:
    body = "" if event.age is None else f" (age {event.age}, weight {event.weight})"
    yield f"{names[event.warrior]}{body} joins the {event.queue} of side {event.side} with {event.energy} energy"


NARRATION: Phrases = {
    **FEED,
    MatchStarted: start,
    WarriorEnlisted: enlistment,
    LotDrawn: "The lot falls on side {side}",
    AssaultStarted: "Assault {assault}: {nation} (side {side}) attacks",
    AttackMade: "{attacker} strikes {defender} for {damage}, leaving {energy}",
    ShieldGained: "{warrior} gains a gold shield",
    CounterBlowDealt: "{defender} strikes back at {attacker} for {damage}, leaving {energy}",
    AttackerReturned: "{warrior} goes to the back",
    AssaultEnded: "The assault ends; {quiet} in a row changed nothing",
}


def evidence(event: Event, history: History) -> Iterator[Event]:
    if isinstance(event, WarriorDied):
        for past in history.about(event.warrior, event):
            born = isinstance(past, Arrival) and past.newcomer()[0] == event.warrior
            struck = isinstance(past, AttackMade) and past.defender == event.warrior and past.damage
            if born or struck or (isinstance(past, CounterBlowDealt) and past.attacker == event.warrior):
                yield past
    elif isinstance(event, AttackMade) and not event.damage:
        yield from (past for past in history.about(event.defender, event) if isinstance(past, ShieldGained))
