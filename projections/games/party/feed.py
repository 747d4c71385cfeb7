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


def monster_appeared(event: MonsterAppeared, names: Names) -> Iterator[str]:
    wearing = f", wearing {event.item}" if event.item else ""
    yield f"{names[event.unit]} appears: a level {event.level} {event.kind}{wearing}"


def item_looted(event: ItemLooted, names: Names) -> Iterator[str]:
    if event.monster is None:
        yield f"The party brings {event.item}"
    else:
        yield f"Looted {event.item} from {names[event.monster]}"


def action_taken(event: ActionTaken, names: Names) -> Iterator[str]:
    # Only the plain attack costs no mana.
    if event.cost == 0:
        yield f"{names[event.actor]} attacks"
    else:
        yield f"{names[event.actor]} uses {event.action}"


def attack_missed(event: AttackMissed, names: Names) -> Iterator[str]:
    result = "dodges" if event.dodged else "is missed"
    yield f"  {names[event.target]} {result}"


def damage_dealt(event: DamageDealt, names: Names) -> Iterator[str]:
    shield = f" ({event.absorbed} on the shield)" if event.absorbed else ""
    yield f"  {names[event.target]} takes {event.damage}{shield}, leaving {event.hp}"


def fight_ended(event: FightEnded, names: Names) -> Iterator[str]:
    result = "won" if event.won else "lost"
    yield f"Fight {event.fight} is {result}"


FEED: Phrases = {
    MemberJoined: "{unit} joins the party: a level {level} {kind}",
    FightStarted: "~~ Fight {fight}: monsters of level {level}, in a {formation} ~~",
    MonsterAppeared: monster_appeared,
    UnitFell: "{unit} was felled by {killer}",
    FightEnded: fight_ended,
    MemberRecovered: "{member} recovers",
    ItemLooted: item_looted,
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
    ActionTaken: action_taken,
    AttackMissed: attack_missed,
    DamageDealt: damage_dealt,
    UnitHealed: "  {target} regains {amount}, making {hp}",
    UnitShielded: "  {target} is shielded by {amount}",
    UnitFell: "  {unit} falls",
}


_TOTALS: dict[type[Event], str] = {LevelGained: "levels", ItemLooted: "loot"}


def tally(event: Event) -> str | None:
    return _TOTALS.get(type(event)) or tally_by_kind(event)
