"""Every event of a campaign in words, with its rolls and sums, and the earlier events that explain it."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.party import (
    ActionTaken,
    AttackMissed,
    DamageDealt,
    DodgeRolled,
    HitRolled,
    InitiativeRolled,
    ItemEquipped,
    ItemRemoved,
    LevelGained,
    MatchStarted,
    PointsSpent,
    TurnStarted,
    UnitFell,
    UnitHealed,
    UnitShielded,
    XpGained,
)
from fourheroes.projections import History, Names, Phrases
from fourheroes.projections.party.feed import OUTPUT


def hit_rolled(event: HitRolled, names: Names) -> Iterator[str]:
    result = "a hit" if event.roll <= event.chance else "a miss"
    yield f"{names[event.actor]} rolls {event.roll} to hit {names[event.target]}, {_describe_chance(event)}: {result}"


def dodge_rolled(event: DodgeRolled, names: Names) -> Iterator[str]:
    result = "a dodge" if event.roll <= event.chance else "no dodge"
    yield f"{names[event.target]} rolls {event.roll} to dodge {names[event.actor]}, {_describe_chance(event)}: {result}"


def _describe_chance(event: HitRolled | DodgeRolled) -> str:
    parts = f"base {event.base}, {event.levels:+} for levels"
    if event.column != 0:
        parts += f", {event.column:+} last in a column"
    return f"at a chance of {event.chance}% ({parts})"


def attack_missed(event: AttackMissed, names: Names) -> Iterator[str]:
    if event.dodged:
        yield f"{names[event.target]} dodges {names[event.actor]}"
    else:
        yield f"{names[event.actor]} misses {names[event.target]}"


NARRATION: Phrases = {
    **OUTPUT,
    MatchStarted: "A campaign begins on level {level}",
    InitiativeRolled: "{unit} rolls {roll} + {dex} dex for initiative; rank {rank}, {hp} HP, {mana} mana",
    TurnStarted: "It is {unit}'s turn",
    ActionTaken: "{actor} uses {action} for {cost} mana, with power {power}: "
    "base {base} + {from_stat} from its stat + {from_items} from items, grown by its level",
    HitRolled: hit_rolled,
    DodgeRolled: dodge_rolled,
    AttackMissed: attack_missed,
    DamageDealt: "{actor} deals {damage} to {target} ({roll}% of {power}); a shield takes {absorbed}, leaving {hp} HP",
    UnitHealed: "{actor} heals {target} by {amount}, to {hp}",
    UnitShielded: "{actor} shields {target} by {amount}, to {shield}",
    UnitFell: "{unit} is felled by {killer}",
    XpGained: "{member} gains {amount} XP ({worth} split among {standing}), making {xp}",
}


def evidence(event: Event, history: History) -> Sequence[Event]:
    """Return the earlier events that explain a fall, an action's power, or a new level."""
    match event:
        case UnitFell():
            return _health_changes_in_this_fight(event, history)
        case ActionTaken():
            growth = PointsSpent | LevelGained | ItemEquipped | ItemRemoved
            return [past for past in history.about(event.actor, event) if isinstance(past, growth)]
        case LevelGained():
            return [past for past in history.about(event.member, event) if isinstance(past, XpGained)]
    return ()


def _health_changes_in_this_fight(fell: UnitFell, history: History) -> list[Event]:
    changes: list[Event] = []
    for past in history.about(fell.unit, fell):
        if isinstance(past, InitiativeRolled):
            changes = [past]
        elif isinstance(past, DamageDealt | UnitHealed | UnitShielded) and past.target == fell.unit:
            changes.append(past)
    return changes
