"""The Great Wizard's feed of a campaign, and the game's output."""

from collections.abc import Iterator

from fourheroes.events import Event
from fourheroes.events.party import (
    ActionTaken,
    AttackMissed,
    CampaignEnded,
    DamageDealt,
    FightEnded,
    FightStarted,
    FormationChosen,
    ItemEquipped,
    ItemLooted,
    ItemRemoved,
    LevelGained,
    MemberJoined,
    MemberRecovered,
    MonsterAppeared,
    PointsSpent,
    UnitFell,
    UnitHealed,
    UnitShielded,
    UnitWaited,
)
from fourheroes.projections import Names, Phrases
from fourheroes.projections.story import tally_by_kind


def monster(event: MonsterAppeared, names: Names) -> Iterator[str]:
    wearing = f", wearing {event.item}" if event.item else ""
    yield f"{names[event.unit]} appears: a level {event.level} {event.kind}{wearing}"


def loot(event: ItemLooted, names: Names) -> Iterator[str]:
    yield (
        f"The party brings {event.item}"
        if event.monster is None
        else f"Looted {event.item} from {names[event.monster]}"
    )


def action(event: ActionTaken, names: Names) -> Iterator[str]:
    yield f"{names[event.actor]} {f'uses {event.action}' if event.cost else 'attacks'}"


def miss(event: AttackMissed, names: Names) -> Iterator[str]:
    yield f"  {names[event.target]} {'dodges' if event.dodged else 'is missed'}"


def damage(event: DamageDealt, names: Names) -> Iterator[str]:
    shield = f" ({event.absorbed} on the shield)" if event.absorbed else ""
    yield f"  {names[event.target]} takes {event.damage}{shield}, leaving {event.hp}"


def result(event: FightEnded, _: Names) -> Iterator[str]:
    yield f"Fight {event.fight} is {'won' if event.won else 'lost'}"


FEED: Phrases = {
    MemberJoined: "{unit} joins the party: a level {level} {kind}",
    FightStarted: "~~ Fight {fight}: monsters of level {level}, in a {formation} ~~",
    MonsterAppeared: monster,
    UnitFell: "{unit} was felled by {killer}",
    FightEnded: result,
    MemberRecovered: "{member} recovers",
    ItemLooted: loot,
    LevelGained: "{member} reached level {level}",
    CampaignEnded: "The campaign is over, with {won} of {fights} fight(s) won",
}

OUTPUT: Phrases = {
    **FEED,
    PointsSpent: "{member} raises {stat} to {value}",
    ItemEquipped: "{member} puts on {item}",
    ItemRemoved: "{member} takes off {item}",
    FormationChosen: "The party forms a {formation}: {first}, {second}, {third}",
    UnitWaited: "{unit} can reach nobody, and waits",
    ActionTaken: action,
    AttackMissed: miss,
    DamageDealt: damage,
    UnitHealed: "  {target} regains {amount}, making {hp}",
    UnitShielded: "  {target} is shielded by {amount}",
    UnitFell: "  {unit} falls",
}


_TOTALS: dict[type[Event], str] = {LevelGained: "levels", ItemLooted: "loot"}


def tally(event: Event) -> str | None:
    return _TOTALS.get(type(event)) or tally_by_kind(event)
