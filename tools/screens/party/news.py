"""The news of a campaign's step, with one line for each blow."""

from collections.abc import Iterator

from fourheroes.core.games.party.line_mode import describe_item, why_useless
from fourheroes.core.games.party.tables import ATTACK, RuleTables
from fourheroes.events import Event, Step
from fourheroes.events.party import (
    ActionTaken,
    AttackMissed,
    DamageDealt,
    InitiativeRolled,
    ItemEquipped,
    LevelGained,
    MemberRecovered,
    MonsterAppeared,
    UnitFell,
    UnitHealed,
    UnitShielded,
    XpGained,
)
from fourheroes.projections import Names
from fourheroes.projections.games.party.feed import OUTPUT
from fourheroes.projections.games.party.state import State
from fourheroes.projections.text.phrases import phrase
from fourheroes.tools.screens.app import Line
from fourheroes.tools.screens.party.record import level_ups, listed

HURT = "#ff9c8a"
HELPED = "#a8f0b0"


def news(tables: RuleTables, view: State, step: Step, names: Names) -> Iterator[Line]:
    members = {member.id: member for member in view.party}
    source = ""
    for event in step.events:
        match event:
            case ActionTaken():
                source = names[event.actor] if event.action == ATTACK else f"{names[event.actor]}'s {event.action}"
            case DamageDealt():
                yield _blow(event, source, names), HURT if event.target in members else ""
            case AttackMissed() if event.dodged:
                yield f"{names[event.target]} dodges {source}"
            case AttackMissed():
                yield f"{source} misses {names[event.target]}"
            case UnitHealed():
                text = f"{source} heals {names[event.target]} by {event.amount}, to {event.hp} HP"
                yield text, HELPED if event.target in members else ""
            case UnitShielded():
                text = f"{source} shields {names[event.target]} by {event.amount}"
                yield text, HELPED if event.target in members else ""
            case UnitFell() if event.unit in members:
                yield f"{names[event.unit]} falls, and is out of this fight", "bold red"
            case UnitFell():
                yield _kill(event, step, names), f"bold {HELPED}"
            case ItemEquipped() if event.member in members:
                item = tables.items[event.item]
                yield f"{names[event.member]} puts on {describe_item(item)}"
                if reason := why_useless(tables, members[event.member], item):
                    yield f"It has no effect: {reason}", "bold yellow"
            case MonsterAppeared() | MemberRecovered() | LevelGained():
                # The board shows the first two. The levels are reported together, after this loop.
                pass
            case _:
                yield from phrase(OUTPUT, event, names)
    order = [names[event.unit] for event in step.events if isinstance(event, InitiativeRolled)]
    if order:
        yield f"The order of turns: {', '.join(order)}"
    yield from level_ups(tables, view, [event for event in step.events if isinstance(event, LevelGained)], names)


def _blow(event: DamageDealt, source: str, names: Names) -> str:
    text = f"{source} hits {names[event.target]} for {event.damage}"
    if event.absorbed > 0:
        text += f" ({event.absorbed} on the shield)"
    return f"{text}, leaving {event.hp} HP" if event.hp > 0 else f"{text}, a finishing blow"


def _kill(fell: UnitFell, step: Step, names: Names) -> str:
    gains = [event for event in step.events if isinstance(event, XpGained) and event.cause == fell.seq]
    each = " each" if len(gains) > 1 else ""
    return f"{names[fell.unit]} dies: {gains[0].amount} XP{each} for {listed([names[gain.member] for gain in gains])}"


def health_change(events: list[Event], unit: int) -> int:
    """Return a unit's net change in HP in some events: healing, minus the damage that its shield did not absorb."""
    change = 0
    for event in events:
        if isinstance(event, DamageDealt) and event.target == unit:
            change -= event.damage - event.absorbed
        elif isinstance(event, UnitHealed) and event.target == unit:
            change += event.amount
    return change
