"""The texts that describe each assault, and the whole war."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import attrs

from fourheroes.core.games.nations.view import View
from fourheroes.events import Arrival, Event, Step, other_seat, player_at
from fourheroes.events.nations import (
    AssaultEnded,
    AssaultStarted,
    AttackerReturned,
    AttackMade,
    CounterBlowDealt,
    LotDrawn,
    MatchStarted,
    WarEnded,
    WarriorDied,
    WarriorEnlisted,
)
from fourheroes.projections import Names, counted
from fourheroes.projections.games.nations.state import SIDES
from fourheroes.tools.screens.app import Line

DRAWS = {"both exhausted": "both nations have an empty queue", "stalemate": "neither nation can hurt the other"}


def nation_of(side: int, opening: MatchStarted) -> str:
    """Name a side's nation. Where a nation fights itself, the name has the side's number."""
    nations = [army.nation for army in opening.armies]
    name = nations[player_at(side)]
    return f"{name} {side}" if nations[0] == nations[1] else name


def energy_taken(blow: AttackMade | CounterBlowDealt) -> int:
    """Return a blow's damage, limited to the energy that the victim had left."""
    return blow.damage + min(0, blow.energy)


@attrs.define
class Tally:
    """The totals of one side: its attacks, the damage that it dealt, and its dead warriors."""

    attacks: int = 0
    damage: int = 0
    dead: int = 0
    damage_by_attacker: Counter[int] = attrs.Factory(Counter)


def tallies_of(events: Iterable[Event]) -> dict[int, Tally]:
    """Return each side's totals. The events must cover whole assaults."""
    tallies = {side: Tally() for side in SIDES}
    attacking, defending = tallies.values()
    attacker = None
    for event in events:
        if isinstance(event, AssaultStarted):
            attacking, defending = tallies[event.side], tallies[other_seat(event.side)]
        elif isinstance(event, AttackMade):
            attacker = event.attacker
            attacking.attacks += 1
            attacking.damage += energy_taken(event)
            attacking.damage_by_attacker[attacker] += energy_taken(event)
        elif isinstance(event, CounterBlowDealt):
            defending.damage += energy_taken(event)
        elif isinstance(event, WarriorDied):
            victims_side = attacking if event.warrior == attacker else defending
            victims_side.dead += 1
    return tallies


def news(step: Step, opening: MatchStarted, narrate: Callable[[Event], list[Line]]) -> Iterator[Line]:
    """Describe each blow of a step. The summary comes last, so that a short feed still shows it."""
    for event in step.events:
        if isinstance(event, AssaultStarted):
            yield f"Assault {event.assault:,}: {nation_of(event.side, opening)} attacks", "bold"
        elif isinstance(event, LotDrawn):
            yield f"The lot gives the first assault to {nation_of(event.side, opening)}"
        elif _is_worth_a_line(event):
            for line in narrate(event):
                yield (line, _style_of(event)) if isinstance(line, str) else line
    if isinstance(step.events[0], AssaultStarted):
        yield _assault_summary(step, step.events[0].side, opening), "yellow"
    if isinstance(step.ending, WarEnded):
        yield verdict(step.ending, opening), "bold"


def _is_worth_a_line(event: Event) -> bool:
    if isinstance(event, WarriorDied):
        # The line of the killing blow already reports the death.
        return event.killer is None
    return not isinstance(event, WarriorEnlisted | AttackerReturned | AssaultEnded | WarEnded)


def _style_of(event: Event) -> str:
    if isinstance(event, WarriorDied) or (isinstance(event, AttackMade | CounterBlowDealt) and event.energy <= 0):
        return "bold red"
    return "cyan" if isinstance(event, Arrival) else ""


def _assault_summary(step: Step, side: int, opening: MatchStarted) -> str:
    tallies = tallies_of(step.events)
    own = tallies[side]
    line = f"{nation_of(side, opening)} dealt {own.damage:,} in {counted(own.attacks, 'attack')}."
    for each, tally in tallies.items():
        if tally.dead:
            line += f" {nation_of(each, opening)} lost {counted(tally.dead, 'warrior')}."
    return line


def verdict(ending: WarEnded, opening: MatchStarted) -> str:
    if ending.winner is None:
        return f"A draw: {DRAWS[ending.reason]}."
    loser = nation_of(other_seat(ending.winner), opening)
    return f"{nation_of(ending.winner, opening)} wins: {loser} has {ending.reason} left."


def result(events: Iterable[Event], view: View, opening: MatchStarted, names: Names) -> Iterator[Line]:
    yield f"The war took {counted(view.assault, 'assault')}."
    for side, tally in tallies_of(events).items():
        attackers, defenders = view.attackers[side].length, view.defenders[side].length
        yield ""
        yield nation_of(side, opening), "bold"
        yield f"  Made {counted(tally.attacks, 'attack')}, and dealt {tally.damage:,} damage in all."
        standing = f"{counted(attackers, 'attacker')} and {counted(defenders, 'defender')}"
        yield f"  Lost {counted(tally.dead, 'warrior')}, and has {standing} left."
        for best, damage in tally.damage_by_attacker.most_common(1):
            if damage:
                yield f"  Best attacker: {names[best]}, with {damage:,} damage."
