"""A game in which everyone chooses, and then all is revealed. The highest bid that nobody else has made wins a round.

Seat N may bid 1 to N + 1, so each seat has its own commands. The first to win two rounds wins. There are five at most.
"""

from collections import Counter

import attrs

from fourheroes.core import Game, Rules, Seats
from fourheroes.events import Ending, Event, Seat
from fourheroes.projections import Fold, Story

UNKNOWN = 0


class BidSealed(Event):
    seat: Seat
    amount: int


class BidsOpened(Event):
    amounts: tuple[int, ...]
    winner: Seat | None


@attrs.define
class State:
    count: int
    bids: dict[int, int] = attrs.Factory(dict)
    rounds: tuple[BidsOpened, ...] = ()


fold = Fold[State]()


@fold.on
def sealed(state, event: BidSealed):
    state.bids = dict(sorted({**state.bids, event.seat: event.amount}.items()))


@fold.on
def opened(state, event: BidsOpened):
    state.bids, state.rounds = {}, (*state.rounds, event)


def decide(state, command, dice, seat):
    yield BidSealed(seat, int(command))
    if len(state.bids) < state.count:
        return
    times = Counter(state.bids.values())
    winner = max((each for each, bid in state.bids.items() if times[bid] == 1), key=state.bids.get, default=None)
    yield BidsOpened(tuple(state.bids.values()), winner)
    if winner is not None and [each.winner for each in state.rounds].count(winner) == 2:
        yield Ending(winner, "two rounds")
    elif len(state.rounds) == 5:
        yield Ending(None, "five rounds")


def conceal(state, event, seat):
    return event.replace(amount=UNKNOWN) if isinstance(event, BidSealed) and event.seat != seat else event


def view(state, seat):
    return attrs.evolve(state, bids={each: bid if each == seat else UNKNOWN for each, bid in state.bids.items()})


def imagine(view, dice):
    return attrs.evolve(view, bids={seat: bid or dice.between(1, seat + 1) for seat, bid in view.bids.items()})


GAME = Game(
    name="bids",
    events=[BidSealed, BidsOpened],
    initial=lambda opening: State(len(opening.players)),
    fold=fold,
    rules=Rules(decide=decide),
    seats=Seats(
        count=range(2, 5),
        to_move=lambda state: [seat for seat in range(1, state.count + 1) if seat not in state.bids],
        legal=lambda view, seat: [str(amount) for amount in range(1, seat + 2)],
        default=lambda view, seat: "1" if seat == 1 else None,
        conceal=conceal,
        view=view,
        imagine=imagine,
    ),
    story=Story(narration={BidSealed: "Player {seat} bids", BidsOpened: "The bids are {amounts}"}),
)
