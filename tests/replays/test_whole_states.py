"""States are compared and copied whole, and a step or a roll that makes no sense is refused."""

import copy
import dataclasses
import random

import attrs
import pytest

from fourheroes.core import CodeError, Dice, Game, InputError, Rules, Seats
from fourheroes.events import Event, Value
from fourheroes.projections import Fold, copy_state
from fourheroes.replays import Log, LogError, Timeline, start, verify


class Counted(Event):
    number: int


def counting_game(initial, count, cheat=lambda state: None):
    """Return a game whose fold calls `count`, and whose rule calls `cheat`."""
    fold = Fold()

    @fold.on
    def counted(state, event: Counted):
        count(state)

    def decide(state, command, dice):
        yield Counted(1)
        cheat(state)

    seats = Seats(count=1, legal=lambda state: ["count"])
    return Game(name="count", events=[Counted], initial=initial, fold=fold, rules=Rules(decide=decide), seats=seats)


def log_of(game, steps=3):
    start(game, players=["human"], log="log").play_all(["count"] * steps).close()
    return Log("log", game)


@attrs.define
class WithoutRepr:
    luck: int = attrs.field(default=0, repr=False)


@attrs.define
class WithoutEquality:
    luck: int = attrs.field(default=0, repr=False, eq=False)


@dataclasses.dataclass
class DataclassWithoutRepr:
    luck: int = dataclasses.field(default=0, repr=False)


class WithSlots:
    __slots__ = ("luck",)

    def __init__(self):
        self.luck = 0


def add_luck(state):
    state.luck += 1


@pytest.mark.parametrize("kind", [WithoutRepr, WithoutEquality, DataclassWithoutRepr, WithSlots])
def test_verify_finds_a_rule_that_changes_any_field_of_the_state(kind):
    with pytest.raises(CodeError, match="changes the state, which only the fold may do; luck is"):
        verify(log_of(counting_game(lambda opening: kind(), lambda state: None, cheat=add_luck)))


def test_verify_finds_a_change_that_a_later_step_overwrites():
    def count(state):
        state["steps"], state["luck"] = state["steps"] + 1, 0

    def cheat(state):
        state["luck"] = int(state["steps"] == 1)

    with pytest.raises(CodeError, match="luck is 1 after step 1, but 0 in a replay"):
        verify(log_of(counting_game(lambda opening: {"steps": 0}, count, cheat)))


def test_verify_finds_a_change_to_a_field_without_equality_that_the_last_step_overwrites():
    def count(state):
        state.luck = 0

    steps = iter([1, 0, 0] * 2)
    game = counting_game(lambda opening: WithoutEquality(), count, lambda state: setattr(state, "luck", next(steps)))
    with pytest.raises(CodeError, match="luck is 1 after step 1"):
        verify(log_of(game))


@pytest.mark.parametrize(
    ("initial", "cheat"),
    [
        (lambda opening: {"dice": random.Random(1)}, lambda state: state["dice"].random()),
        (lambda opening: {"hand": []}, lambda state: state["hand"].append(None)),
    ],
    ids=["a random number generator", "a None"],
)
def test_verify_finds_a_change_that_does_not_show_in_a_states_fields(initial, cheat):
    with pytest.raises(CodeError, match="changes the state"):
        verify(log_of(counting_game(initial, lambda state: None, cheat)))


def test_verify_passes_a_state_that_holds_itself():
    @attrs.define
    class Ring:
        luck: int = 0
        next: object = attrs.field(default=None, repr=False)

    def initial(opening):
        ring = Ring()
        ring.next = Ring(next=ring)
        return ring

    assert verify(log_of(counting_game(initial, add_luck))).ok


class Bag(Value):
    items: list


class MislabelledBag(Value):
    items: tuple[int, ...]


@attrs.define
class AttrsState:
    bag: Value
    other: int = 0


@dataclasses.dataclass
class DataclassState:
    bag: Value


@pytest.mark.parametrize("bag", [Bag, MislabelledBag])
@pytest.mark.parametrize("state", [AttrsState, DataclassState])
def test_copies_of_a_state_do_not_share_a_list_inside_a_value(state, bag):
    log = log_of(counting_game(lambda opening: state(bag([])), lambda state: state.bag.items.append(1)))
    assert [len(each.bag.items) for each in list(Timeline(log))] == [0, 1, 2, 3]


def test_a_value_is_copied_only_if_it_holds_something_mutable():
    frozen, mutable = MislabelledBag((1, (2, 3))), Bag([1])
    assert copy_state(frozen) is frozen
    assert copy.deepcopy(mutable) == mutable
    assert copy.deepcopy(mutable).items is not mutable.items


@pytest.mark.parametrize(
    ("roll", "error"),
    [
        (lambda dice: dice.between(6, 1), ValueError),
        (lambda dice: dice.between(1, 0), ValueError),
        (lambda dice: dice.below(-3), ValueError),
        (lambda dice: dice.below(0), ValueError),
        (lambda dice: dice.choice([]), IndexError),
    ],
)
def test_a_roll_that_has_no_possible_result_is_an_error(roll, error):
    with pytest.raises(error, match="expected"):
        roll(Dice("1"))


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"number": 5}, InputError),
        ({"number": 0}, InputError),
        ({"events": ()}, InputError),
        ({"command": None}, LogError),
    ],
)
def test_a_match_does_not_take_a_step_that_its_log_could_not_hold(change, error):
    players = ["human", "human"]
    step = start("pig", seed=1, players=players).play("roll")
    with start("pig", seed=1, players=players, log="log") as match:
        with pytest.raises(error, match="expected"):
            match.append_recorded_step(step._replace(**change))
        match.append_recorded_step(step)
    assert verify("log").step == 1
