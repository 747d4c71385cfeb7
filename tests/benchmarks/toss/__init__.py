"""A tiny game whose true rates, scores and ratings are known exactly. One toss decides it, before anybody moves."""

from collections.abc import Iterator, Sequence
from math import log10
from statistics import fmean

import attrs

from fourheroes.core import Dice, Flow, Game, Inputs, RuleFile, Rules, Seats
from fourheroes.events import Ending, Event, Opening, Value, within
from fourheroes.projections import Fold, Statistics
from fourheroes.projections.statistics import Trial

STRENGTHS = {"weak": 1, "fair": 2, "strong": 4}
"""Over both seats, a bot takes points from another in the ratio of their strengths, as Bradley-Terry has it."""

FACES = 300
"""Of the toss. Every chance in the game is a whole number of them."""

DRAWN = 10
COLD_AIM = 15
SHOTS = {True: range(4, 13), False: range(1, 6)}
"""Half the matches are hot: they have more shots, and far more of them hit."""

TABLE = "shots"
ROWS = {"all": 0, "after the third": 3}
"""How many of a match's first shots each row leaves out."""


class Numbers(Value):
    edge: int = within(0, 30)
    """The first seat's advantage, in percent."""

    aim: int = within(0, 100)
    """The chance of a hit in a hot match, in percent."""

    twist: int = within(0, 99)
    """Turns the dice by this many percent, which changes some matches and no true value."""


class Started(Opening):
    numbers: Numbers


class Ended(Ending):
    hits: tuple[bool, ...]


@attrs.define
class State:
    opening: Started
    stake: int = 0


fold = Fold[State]()


@fold.on
def ended(state: State, event: Ended) -> None:
    state.stake = len(event.hits) * {1: 1, 2: -1, None: 0}[event.winner]


def begin(state: State, dice: Dice) -> Flow:
    numbers = state.opening.numbers
    first, second = (STRENGTHS[player] for player in state.opening.players)
    toss = (dice.below(FACES) + numbers.twist * FACES // 100) % FACES
    # On half of the seeds all tables share the toss. On all of them, the middle bot's luck would cancel out exactly.
    if first != second and dice.below(2):
        toss = Dice(str(dice.below(2**32)), first, second).below(FACES)
    winning = FACES * first // (first + second) + (numbers.edge - DRAWN // 2) * FACES // 100
    winner = None
    if toss not in range(winning, winning + DRAWN * FACES // 100):
        winner = 1 if toss < winning else 2
    is_hot = (dice.below(100) + numbers.twist) % 100 < 50
    aim = numbers.aim if is_hot else COLD_AIM
    hits = tuple(dice.below(100) < aim for _ in range(dice.choice(SHOTS[is_hot])))
    yield Ended(winner, "the toss", hits, cause=0)


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    last = events[-1]
    assert isinstance(last, Ended)
    for row, skipped in ROWS.items():
        for hit in last.hits[skipped:]:
            yield Trial(TABLE, (row,), hit)


def true_outcomes(numbers: Numbers) -> list[float]:
    """Between equal bots: the first seat's wins, the second's, and the draws."""
    return [(50 + numbers.edge - DRAWN / 2) / 100, (50 - numbers.edge - DRAWN / 2) / 100, DRAWN / 100]


def true_hit_rate(numbers: Numbers, row: str) -> float:
    hot, cold = (fmean(max(0, shots - ROWS[row]) for shots in SHOTS[is_hot]) for is_hot in (True, False))
    return (hot * numbers.aim + cold * COLD_AIM) / (hot + cold) / 100


def true_score(numbers: Numbers) -> float:
    """Of the first seat, between equal bots. The winner takes a point for each shot from the loser."""
    won, lost, _ = true_outcomes(numbers)
    return (won - lost) * fmean(map(fmean, SHOTS.values()))


def true_elo(bot: str) -> float:
    return 400 * (log10(STRENGTHS[bot]) - fmean(map(log10, STRENGTHS.values())))


GAME = Game[State](
    name="toss",
    events=[Started, Ended],
    initial=State,
    fold=fold,
    inputs=Inputs(numbers=RuleFile(Numbers, __name__)),
    rules=Rules(begin=begin, decide=lambda state, command, dice: begin(state, dice)),
    seats=Seats(
        count=2,
        to_move=lambda state: 1,
        legal=lambda view: ["toss"],
        scores=lambda state: [state.stake, -state.stake],
        bots=dict.fromkeys(STRENGTHS, lambda view, dice: "toss"),
    ),
    statistics=Statistics(trials=trials),
)
