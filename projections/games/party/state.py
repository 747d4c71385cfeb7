"""The state of a campaign, and the fold (reducer) that applies events to it."""

from operator import attrgetter
from typing import Any

import attrs

from fourheroes.events import party as events
from fourheroes.projections import Fold


@attrs.define
class Character:
    """A member or a monster. `rank` and the fields after it describe the latest fight."""

    id: int
    name: str
    kind: str
    is_monster: bool = attrs.field(repr=False)
    level: int
    stats: events.Stats
    items: tuple[str, ...] = ()
    xp: int = 0
    points: int = 0
    rank: int = 0
    standing: bool = True
    hp: int = 0
    max_hp: int = 0
    mana: int = 0
    shield: int = 0


@attrs.define
class State:
    opening: events.MatchStarted = attrs.field(repr=False)
    formation: str
    party: list[Character] = attrs.Factory(list)
    """The members, from the front."""

    bag: tuple[str, ...] = ()
    fights: int = 0
    won: int = 0
    monster_formation: str = "line"
    monsters: list[Character] = attrs.Factory(list)
    """The monsters of the latest fight, from the front."""

    order: tuple[int, ...] = ()
    """The ids of the units of the latest fight, in the order in which they act."""

    turn: int | None = None
    """The id of the unit to act; None between fights."""

    units: int = attrs.field(default=0, repr=False)
    """How many units have arrived so far, which is also the id of the next one."""

    behaviours: Any = attrs.field(default=None, repr=False)
    """The game's `Behaviours`. The fold never uses them: they are here for the rules and the bots."""

    def __deepcopy__(self, _: object) -> "State":
        """Copy the state and its characters; nothing else is mutable. A bot gets a copy for each choice."""
        copy = State(*_fields_of_state(self))
        copy.party = [Character(*_fields_of_character(member)) for member in self.party]
        copy.monsters = [Character(*_fields_of_character(monster)) for monster in self.monsters]
        return copy

    def unit(self, id: int) -> Character:
        for member in self.party:
            if member.id == id:
                return member
        for monster in self.monsters:
            if monster.id == id:
                return monster
        raise KeyError(id)

    def allies(self, unit: Character) -> list[Character]:
        return self.monsters if unit.is_monster else self.party

    def enemies(self, unit: Character) -> list[Character]:
        return self.party if unit.is_monster else self.monsters


_fields_of_character = attrgetter(*attrs.fields_dict(Character))
_fields_of_state = attrgetter(*attrs.fields_dict(State))


def initial(opening: events.MatchStarted, behaviours: Any = None) -> State:
    return State(opening, opening.party.formation, behaviours=behaviours)


def _without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]


fold = Fold[State]()


@fold.on
def joined(state: State, event: events.MemberJoined) -> None:
    member = Character(
        id=event.unit,
        name=event.name,
        kind=event.kind,
        is_monster=False,
        level=event.level,
        stats=event.stats,
        xp=event.xp,
        points=event.points,
    )
    if event.place < len(state.party):
        state.party[event.place] = member
    else:
        state.party.append(member)
    state.units += 1


@fold.on
def points_spent(state: State, event: events.PointsSpent) -> None:
    member = state.unit(event.member)
    member.stats = member.stats.replace(**{event.stat: event.value})
    member.points = event.points


@fold.on
def looted(state: State, event: events.ItemLooted) -> None:
    state.bag += (event.item,)


@fold.on
def equipped(state: State, event: events.ItemEquipped) -> None:
    state.bag = _without(state.bag, event.item)
    state.unit(event.member).items += (event.item,)


@fold.on
def removed(state: State, event: events.ItemRemoved) -> None:
    member = state.unit(event.member)
    member.items = _without(member.items, event.item)
    state.bag += (event.item,)


@fold.on
def formation_chosen(state: State, event: events.FormationChosen) -> None:
    state.formation = event.formation
    state.party = [state.unit(member) for member in (event.first, event.second, event.third)]


@fold.on
def fight_started(state: State, event: events.FightStarted) -> None:
    state.fights = event.fight
    state.monster_formation = event.formation
    state.monsters = []
    state.order = ()


@fold.on
def appeared(state: State, event: events.MonsterAppeared) -> None:
    monster = Character(
        id=event.unit,
        name=event.name,
        kind=event.kind,
        is_monster=True,
        level=event.level,
        stats=event.stats,
        items=() if event.item is None else (event.item,),
    )
    state.monsters.append(monster)
    state.units += 1


@fold.on
def initiative_rolled(state: State, event: events.InitiativeRolled) -> None:
    unit = state.unit(event.unit)
    unit.rank = event.rank
    unit.hp = event.hp
    unit.max_hp = event.hp
    unit.mana = event.mana
    unit.shield = 0
    state.order += (unit.id,)


@fold.on
def turn_started(state: State, event: events.TurnStarted) -> None:
    state.turn = event.unit


@fold.on
def acted(state: State, event: events.ActionTaken) -> None:
    state.unit(event.actor).mana = event.mana


@fold.on
def damaged(state: State, event: events.DamageDealt) -> None:
    target = state.unit(event.target)
    target.shield -= event.absorbed
    target.hp = event.hp


@fold.on
def healed(state: State, event: events.UnitHealed) -> None:
    state.unit(event.target).hp = event.hp


@fold.on
def shielded(state: State, event: events.UnitShielded) -> None:
    state.unit(event.target).shield = event.shield


@fold.on
def fell(state: State, event: events.UnitFell) -> None:
    state.unit(event.unit).standing = False


@fold.on
def xp_gained(state: State, event: events.XpGained) -> None:
    state.unit(event.member).xp = event.xp


@fold.on
def fight_ended(state: State, event: events.FightEnded) -> None:
    state.turn = None
    if event.won:
        state.won += 1


@fold.on
def recovered(state: State, event: events.MemberRecovered) -> None:
    state.unit(event.member).standing = True


@fold.on
def level_gained(state: State, event: events.LevelGained) -> None:
    member = state.unit(event.member)
    member.level = event.level
    member.points = event.points
