"""The war: assaults in turn, until a queue is empty or nothing changes."""

from fourheroes.core import Dice, Flow, MalformedCommand
from fourheroes.core.nations.warriors import Clash, attack
from fourheroes.events.errors import brief
from fourheroes.events.nations import AssaultEnded, AssaultStarted, LotDrawn, WarEnded, WarriorEnlisted
from fourheroes.projections.nations.state import State

ASSAULT = "assault"


def begin(state: State, dice: Dice) -> Flow:
    energies = {kind.name: kind.energy for kind in state.opening.numbers.warriors}
    for side, army in enumerate(state.opening.armies, 1):
        for queue, recruits in ("attackers", army.attackers), ("defenders", army.defenders):
            for new in recruits:
                details = energies[new.kind], queue, new.age, new.weight
                yield WarriorEnlisted(len(state.warriors), side, new.kind, new.name, *details, cause=0)
    if state.opening.first is None:
        yield LotDrawn(dice.between(1, 2), cause=0)
    if end := exhaustion(state, 0):
        yield end


def parse(_: State, text: str, __: Dice) -> str:
    if text.strip().lower() != ASSAULT:
        raise MalformedCommand(f"unknown command {brief(text)}, expected {ASSAULT}")
    return ASSAULT


def decide(state: State, _: str, __: Dice) -> Flow:
    numbers, side = state.opening.numbers, state.next_side
    kinds = {kind.name: kind for kind in numbers.warriors}
    own, enemy = state.nations[side - 1], state.nations[2 - side]
    assault = yield AssaultStarted(state.assault + 1, side, own.name)
    for _turn in range(len(own.attackers)):
        yield from attack(Clash(state, kinds, own.attackers[0], enemy.defenders[0]), assault)
        if end := exhaustion(state, assault):
            yield end
            return
    ended = yield AssaultEnded(0 if state.changed else state.quiet + 1, cause=assault)
    if state.quiet >= numbers.stalemate_after:
        yield WarEnded(None, "stalemate", None, None, cause=ended)


def exhaustion(state: State, cause: int) -> WarEnded | None:
    """The end of the war, if a nation has an empty queue."""
    beaten = [side for side, nation in enumerate(state.nations, 1) if not (nation.attackers and nation.defenders)]
    if not beaten:
        return None
    if len(beaten) == 2:
        return WarEnded(None, "both exhausted", None, None, cause=cause)
    loser, victor = state.nations[beaten[0] - 1], state.nations[2 - beaten[0]]
    reason = "no defenders" if loser.attackers else "no attackers"
    return WarEnded(3 - beaten[0], reason, victor.name, loser.name, cause=cause)
