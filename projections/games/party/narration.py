"""The narration of every event of a campaign, with its rolls, and the earlier events that explain it."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events import party as events
from fourheroes.projections import History, Names, Phrases, counted
from fourheroes.projections.games.party.feed import OUTPUT

LATEST_CHANGES = 20
"""How many of a member's changes of stats, level and items explain an action."""


def hit_rolled(event: events.HitRolled, names: Names) -> Iterator[str]:
    result = "a hit" if event.roll <= event.chance else "a miss"
    attempt = f"{names[event.actor]} rolls {event.roll} to hit {names[event.target]}"
    yield f"{attempt}, at a chance of {event.chance}%: {result}"


def dodge_rolled(event: events.DodgeRolled, names: Names) -> Iterator[str]:
    result = "a dodge" if event.roll <= event.chance else "no dodge"
    attempt = f"{names[event.target]} rolls {event.roll} to dodge {names[event.actor]}"
    yield f"{attempt}, at a chance of {event.chance}%: {result}"


def attack_missed(event: events.AttackMissed, names: Names) -> Iterator[str]:
    if event.dodged:
        yield f"{names[event.target]} dodges {names[event.actor]}"
    else:
        yield f"{names[event.actor]} misses {names[event.target]}"


def damage_dealt(event: events.DamageDealt, names: Names) -> Iterator[str]:
    blow = f"{names[event.actor]} hits {names[event.target]} for {event.damage}"
    if event.absorbed > 0:
        blow += f" ({event.absorbed} on the shield)"
    yield f"{blow}, leaving {event.hp} HP" if event.hp > 0 else f"{blow}, a finishing blow"


def campaign_ended(event: events.CampaignEnded, _: Names) -> Iterator[str]:
    yield f"The campaign is over, with {event.won} of {counted(event.fights, 'fight')} won"


NARRATION: Phrases = {
    **OUTPUT,
    events.MatchStarted: "A campaign begins on level {level}",
    events.InitiativeRolled: "{unit} rolls {roll} + {dex} dex for initiative; rank {rank}, {hp} HP, {mana} mana",
    events.TurnStarted: "It is {unit}'s turn",
    events.ActionTaken: "{actor} uses {action} for {cost} mana, with power {power}",
    events.HitRolled: hit_rolled,
    events.DodgeRolled: dodge_rolled,
    events.AttackMissed: attack_missed,
    events.DamageDealt: damage_dealt,
    events.UnitHealed: "{actor} heals {target} by {amount}, to {hp}",
    events.UnitShielded: "{actor} shields {target} by {amount}, to {shield}",
    events.UnitFell: "{unit} is felled by {killer}",
    events.XpGained: "{member} gains {amount} XP, making {xp}",
    events.FightStarted: "Fight {fight} begins, against monsters of level {level} in a {formation}",
    events.LevelGained: "{member} reaches level {level}, and has new points to spend",
    events.CampaignEnded: campaign_ended,
}

_DETAILS = (
    events.InitiativeRolled,
    events.TurnStarted,
    events.HitRolled,
    events.DodgeRolled,
    events.MonsterAppeared,
    events.MemberRecovered,
)


def news(step: Sequence[Event]) -> Iterator[Event]:
    """Leave out the rolls, what the board shows, and the start of a plain attack, which alone costs no mana."""
    for event in step:
        if not isinstance(event, _DETAILS) and not (isinstance(event, events.ActionTaken) and event.cost == 0):
            yield event


def evidence(event: Event, history: History) -> Sequence[Event]:
    """Return the earlier events that explain a fall, an action's power, or a new level."""
    match event:
        case events.UnitFell():
            return _health_changes_in_this_fight(event, history)
        case events.ActionTaken():
            changes = history.about(
                event.actor, event, events.PointsSpent, events.LevelGained, events.ItemEquipped, events.ItemRemoved
            )
            return changes[-LATEST_CHANGES:]
        case events.LevelGained():
            return _xp_since_last_level(event, history)
    return ()


def _health_changes_in_this_fight(fell: events.UnitFell, history: History) -> list[Event]:
    changes: list[Event] = []
    for past in reversed(history.about(fell.unit, fell)):
        if isinstance(past, events.InitiativeRolled):
            changes.append(past)
            break
        if isinstance(past, events.DamageDealt | events.UnitHealed | events.UnitShielded) and past.target == fell.unit:
            changes.append(past)
    return changes[::-1]


def _xp_since_last_level(gained: events.LevelGained, history: History) -> list[Event]:
    gains: list[Event] = []
    for past in reversed(history.about(gained.member, gained, events.XpGained, events.LevelGained)):
        if isinstance(past, events.XpGained):
            gains.append(past)
        elif gains:
            break
    return gains[::-1]
