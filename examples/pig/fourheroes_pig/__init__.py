"""Pig: roll to fill the pot, hold to bank it. A 1 loses the pot."""

import sys
from collections.abc import Sequence

import attrs

from fourheroes.core import Dice, Flow, Game, IllegalCommand, Inputs, RuleFile, Rules, Seats, events_of
from fourheroes.events import Arrival, Ending, Event, Opening, Unit, Value, seat_name, seat_of, within
from fourheroes.projections import Fold, Phrases, Piece, Scene, Story


class Numbers(Value):
    goal: int = within(1, 1000)
    sides: int = within(2, 100)


class MatchStarted(Opening):
    numbers: Numbers


class PlayerSeated(Arrival):
    player: Unit

    def newcomer(self) -> tuple[int, str]:
        return self.player, f"Player {seat_of(self.player)}"


class DieRolled(Event):
    player: Unit
    face: int
    pot: int


class PotBanked(Event):
    player: Unit
    score: int


class TurnPassed(Event):
    to: Unit


class MatchEnded(Ending):
    pass


@attrs.define
class State:
    numbers: Numbers
    players: tuple[str, ...] = attrs.field(repr=False)
    scores: tuple[int, ...] = (0, 0)
    pot: int = 0
    active: int = 0


fold = Fold[State]()


@fold.on
def rolled(state: State, event: DieRolled) -> None:
    state.pot = event.pot


@fold.on
def banked(state: State, event: PotBanked) -> None:
    state.scores = tuple(event.score if unit == event.player else old for unit, old in enumerate(state.scores))
    state.pot = 0


@fold.on
def passed(state: State, event: TurnPassed) -> None:
    state.active = event.to


def begin(state: State, dice: Dice) -> Flow:
    for player in 0, 1:
        yield PlayerSeated(player, cause=0)


def legal(state: State) -> list[str]:
    return ["roll", "hold"] if state.pot else ["roll"]


def parse(state: State, text: str, dice: Dice) -> str:
    if text.lower() not in legal(state):
        raise IllegalCommand(f"expected {' or '.join(legal(state))}")
    return text.lower()


def decide(state: State, command: str, dice: Dice) -> Flow:
    player = state.active
    if command == "roll":
        face = dice.between(1, state.numbers.sides)
        cause = yield DieRolled(player, face, 0 if face == 1 else state.pot + face)
    else:
        cause = yield PotBanked(player, state.scores[player] + state.pot)
    if state.scores[player] >= state.numbers.goal:
        yield MatchEnded(seat_of(player), "the goal was reached", cause=cause)
    elif state.pot == 0:
        yield TurnPassed(1 - player, cause=cause)


def reaching_the_goal_ends_the_match(state: State, events: Sequence[Event]) -> bool:
    return (max(state.scores) >= state.numbers.goal) == isinstance(events[-1], MatchEnded)


def greedy(view: State, dice: Dice) -> str:
    return "hold" if view.pot >= min(20, view.numbers.goal - view.scores[view.active]) else "roll"


def scene(state: State, events: Sequence[Event]) -> Scene:
    texts = [f"{seat_name(state.players, seat)}\n{score} points" for seat, score in enumerate(state.scores, 1)]
    cards = [Piece("card", 4 * player, 0, "blue", text, width=3.8, height=2) for player, text in enumerate(texts)]
    pot = Piece("card", 4 * state.active, 2.2, "yellow", f"The pot\n{state.pot} points", width=3.8, height=2)
    return Scene(8, 4.2, f"The first to bank {state.numbers.goal} points wins", [*cards, pot])


FEED: Phrases = {
    PlayerSeated: "{player} sits down",
    DieRolled: "{player} rolls {face}: the pot is {pot}",
    PotBanked: "{player} holds, and has {score}",
    MatchEnded: "Player {winner} wins",
}

GAME = Game[State](
    name="pig",
    summary="Roll to fill the pot, and hold to bank it. A 1 loses the pot.",
    events=events_of(sys.modules[__name__]),
    initial=lambda opening: State(opening.numbers, opening.players),
    fold=fold,
    inputs=Inputs(numbers=RuleFile(Numbers, __name__)),
    rules=Rules(begin=begin, parse=parse, decide=decide, invariants=(reaching_the_goal_ends_the_match,)),
    seats=Seats(
        count=2,
        to_move=lambda state: seat_of(state.active),
        legal=legal,
        help="Type roll to add a die to the pot, or hold to bank it. A 1 loses the pot.",
        bots={"greedy": greedy},
    ),
    story=Story(
        feed=lambda opening: FEED,
        narration={**FEED, MatchStarted: "The goal is {numbers.goal}", TurnPassed: "The die goes to {to}"},
        scene=scene,
    ),
)
