"""The Great Wizard's feed of a campaign, and the game's output."""

from collections.abc import Iterator

from fourheroes.events import Event
from fourheroes.events import party as events
from fourheroes.projections import Names, Phrases
from fourheroes.projections.story import tally_by_kind


def monster_appeared(event: events.MonsterAppeared, names: Names) -> Iterator[str]:
    wearing = f", wearing {event.item}" if event.item else ""
    yield f"{names[event.unit]} appears: a level {event.level} {event.kind}{wearing}"


def item_looted(event: events.ItemLooted, names: Names) -> Iterator[str]:
    if event.monster is None:
        yield f"The party brings {event.item}"
    else:
        yield f"Looted {event.item} from {names[event.monster]}"


def action_taken(event: events.ActionTaken, names: Names) -> Iterator[str]:
    # Only the plain attack costs no mana.
    if event.cost == 0:
        yield f"{names[event.actor]} attacks"
    else:
        yield f"{names[event.actor]} uses {event.action}"


def attack_missed(event: events.AttackMissed, names: Names) -> Iterator[str]:
    result = "dodges" if event.dodged else "is missed"
    yield f"  {names[event.target]} {result}"


def damage_dealt(event: events.DamageDealt, names: Names) -> Iterator[str]:
    shield = f" ({event.absorbed} on the shield)" if event.absorbed else ""
    yield f"  {names[event.target]} takes {event.damage}{shield}, leaving {event.hp}"


def fight_ended(event: events.FightEnded, names: Names) -> Iterator[str]:
    result = "won" if event.won else "lost"
    yield f"Fight {event.fight} is {result}"


FEED: Phrases = {
    events.MemberJoined: "{unit} joins the party: a level {level} {kind}",
    events.FightStarted: "~~ Fight {fight}: monsters of level {level}, in a {formation} ~~",
    events.MonsterAppeared: monster_appeared,
    events.UnitFell: "{unit} was felled by {killer}",
    events.FightEnded: fight_ended,
    events.MemberRecovered: "{member} recovers",
    events.ItemLooted: item_looted,
    events.LevelGained: "{member} reached level {level}",
    events.CampaignEnded: "The campaign is over, with {won} of {fights} fight(s) won",
}

OUTPUT: Phrases = {
    **FEED,
    events.PointsSpent: "{member} raises {stat} to {value}",
    events.ItemEquipped: "{member} puts on {item}",
    events.ItemRemoved: "{member} takes off {item}",
    events.FormationChosen: "The party forms a {formation}: {first}, {second}, {third}",
    events.UnitWaited: "{unit} can reach nobody, and waits",
    events.ActionTaken: action_taken,
    events.AttackMissed: attack_missed,
    events.DamageDealt: damage_dealt,
    events.UnitHealed: "  {target} regains {amount}, making {hp}",
    events.UnitShielded: "  {target} is shielded by {amount}",
    events.UnitFell: "  {unit} falls",
}


_TOTALS: dict[type[Event], str] = {events.LevelGained: "levels", events.ItemLooted: "loot"}


def tally(event: Event) -> str | None:
    return _TOTALS.get(type(event)) or tally_by_kind(event)
