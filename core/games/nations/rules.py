"""The rules of the war: the sides take turns to attack, until a queue is empty or nothing changes."""

from fourheroes.core import Dice, Flow, MalformedCommand
from fourheroes.core.games.nations.warriors import Clash, attack
from fourheroes.events import other_seat
from fourheroes.events.errors import brief
from fourheroes.events.nations import AssaultEnded, AssaultStarted, LotDrawn, WarEnded, WarriorEnlisted
from fourheroes.projections.games.nations.state import SIDES, State

ASSAULT = "assault"


def begin(state: State, dice: Dice) -> Flow:
    energies = {kind.name: kind.energy for kind in state.opening.numbers.warriors}
    for side, army in zip(SIDES, state.opening.armies, strict=True):
        queues = {"attackers": army.attackers, "defenders": army.defenders}
        for queue, recruits in queues.items():
            for recruit in recruits:
                yield WarriorEnlisted(
                    warrior=state.next_warrior_id,
                    side=side,
                    kind=recruit.kind,
                    name=recruit.name,
                    energy=energies[recruit.kind],
                    queue=queue,
                    age=recruit.age,
                    weight=recruit.weight,
                    cause=0,
                )
    if state.opening.first is None:
        yield LotDrawn(dice.choice(SIDES), cause=0)
    if ending := _ending_by_empty_queue(state, cause=0):
        yield ending


def parse(_state: State, text: str, _dice: Dice) -> str:
    if text.strip().lower() != ASSAULT:
        raise MalformedCommand(f"unknown command {brief(text)}, expected {ASSAULT}")
    return ASSAULT


def decide(state: State, _command: str, _dice: Dice) -> Flow:
    numbers = state.opening.numbers
    kinds = {kind.name: kind for kind in numbers.warriors}
    side = state.next_side
    own = state.nation(side)
    enemy = state.enemy_of(side)
    assault = yield AssaultStarted(state.assault + 1, side, own.name)
    for _ in range(len(own.attackers)):
        yield from attack(Clash(state, kinds, attacker=own.attackers[0], defender=enemy.defenders[0], cause=assault))
        if ending := _ending_by_empty_queue(state, cause=assault):
            yield ending
            return
    quiet = 0 if state.changed else state.quiet + 1
    ended = yield AssaultEnded(quiet, cause=assault)
    if state.quiet >= numbers.stalemate_after:
        yield _drawn_war("stalemate", cause=ended)


def _ending_by_empty_queue(state: State, cause: int) -> WarEnded | None:
    """Return the event that ends the war, or None if no nation has an empty queue."""
    beaten_sides = [side for side in SIDES if state.nation(side).has_empty_queue]
    if not beaten_sides:
        return None
    if len(beaten_sides) == 2:
        return _drawn_war("both exhausted", cause=cause)
    loser = state.nation(beaten_sides[0])
    winner = other_seat(beaten_sides[0])
    reason = "no defenders" if loser.attackers else "no attackers"
    return WarEnded(winner, reason, victor=state.nation(winner).name, loser=loser.name, cause=cause)


def _drawn_war(reason: str, cause: int) -> WarEnded:
    return WarEnded(winner=None, reason=reason, victor=None, loser=None, cause=cause)
