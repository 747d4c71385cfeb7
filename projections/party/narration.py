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


def roll(event: HitRolled | DodgeRolled, names: Names) -> Iterator[str]:
    actor, target, success = names[event.actor], names[event.target], event.roll <= event.chance
    if isinstance(event, HitRolled):
        attempt, result = f"{actor} rolls {event.roll} to hit {target}", "a hit" if success else "a miss"
    else:
        attempt, result = f"{target} rolls {event.roll} to dodge {actor}", "a dodge" if success else "no dodge"
    column = f", {event.column:+} last in a column" if event.column else ""
    parts = f"base {event.base}, {event.levels:+} for levels{column}"
    yield f"{attempt}, at a chance of {event.chance}% ({parts}): {result}"


def miss(event: AttackMissed, names: Names) -> Iterator[str]:
    actor, target = names[event.actor], names[event.target]
    yield f"{target} dodges {actor}" if event.dodged else f"{actor} misses {target}"


NARRATION: Phrases = {
    **OUTPUT,
    MatchStarted: "A campaign begins on level {level}",
    InitiativeRolled: "{unit} rolls {roll} + {dex} dex for initiative; rank {rank}, {hp} HP, {mana} mana",
    TurnStarted: "It is {unit}'s turn",
    ActionTaken: "{actor} uses {action} for {cost} mana, with power {power}: "
    "base {base} + {from_stat} from its stat + {from_items} from items, grown by its level",
    HitRolled: roll,
    DodgeRolled: roll,
    AttackMissed: miss,
    DamageDealt: "{actor} deals {damage} to {target} ({roll}% of {power}); a shield takes {absorbed}, leaving {hp} HP",
    UnitHealed: "{actor} heals {target} by {amount}, to {hp}",
    UnitShielded: "{actor} shields {target} by {amount}, to {shield}",
    UnitFell: "{unit} is felled by {killer}",
    XpGained: "{member} gains {amount} XP ({worth} split among {standing}), making {xp}",
}


def evidence(event: Event, history: History) -> Sequence[Event]:
    match event:
        case UnitFell():
            trail: list[Event] = []
            for past in history.about(event.unit, event):
                if isinstance(past, InitiativeRolled):
                    trail = [past]
                elif isinstance(past, DamageDealt | UnitHealed | UnitShielded) and past.target == event.unit:
                    trail.append(past)
            return trail
        case ActionTaken():
            growth = PointsSpent | LevelGained | ItemEquipped | ItemRemoved
            return [past for past in history.about(event.actor, event) if isinstance(past, growth)]
        case LevelGained():
            return [past for past in history.about(event.member, event) if isinstance(past, XpGained)]
    return ()
