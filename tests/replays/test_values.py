"""`start`, and logs and timelines as values."""

import copy
import json
from collections import Counter, deque

import attrs
import pytest

from fourheroes.core import InputError, Match, commands, load_game, prepare
from fourheroes.events import Death, Value
from fourheroes.projections import GreatWizard, copy_state
from fourheroes.replays import Log, LogError, Timeline, record, resume, save, start, verify
from tests.helpers import GAMES, ok, played, read, short_run


@pytest.mark.parametrize("name", GAMES)
def test_one_call_gives_the_match_that_run_gives(name):
    arguments = short_run(name, seed=7)
    ok("run", *arguments, "--log", "run")
    options = {"fights": 1} if name == "party" else {}
    files = arguments[1 : arguments.index("--seed")]
    match = start(name, *files, seed=7, log="started", **options).play_out()
    assert read("started") == read("run")
    assert start(name, *files, seed=7, **options).play_out().state == match.state
    with resume("started"):
        pass


def test_without_a_seed_it_draws_one_that_gives_the_match_again():
    match = start("cards").play_out()
    assert match.seed != start("cards").seed
    assert start("cards", seed=match.seed).play_out().state == match.state


def test_a_match_that_starts_from_a_plan_has_the_plans_seed_unless_it_is_given_another():
    cards = load_game("cards")
    plan = prepare(cards, seed=3)
    assert Match.start(cards, plan).state == start("cards", seed=3).state != start("cards", seed=0).state
    with record(cards, plan, "log"):
        assert Log("log").seed == "3"
    assert Match.start(cards, plan, 4).seed == "4"


def test_a_match_whose_log_has_been_replaced_says_so():
    with start("cards", seed=1, log="log") as match:
        match.play(match.next_command())
    start("cards", seed=2, log="log", force=True).play_out()
    with pytest.raises(LogError, match="no longer holds the match"):
        save(match, "copy")


def test_play_out_stops_for_a_person_and_a_closed_log_takes_no_step():
    with start("skirmish", players=["greedy", "human"], log="log") as match:
        assert (match.play_out().step, match.to_move) == (1, 2)
    with pytest.raises(LogError, match="closed"):
        match.play("6 1 down")
    assert (match.step, verify("log").step) == (1, 1)


def test_a_scenario_goes_on_from_the_round_that_the_match_has_reached(duel):
    match = start("arena", "duel.txt")
    match.play("__")
    assert [step.command for step in match.play_out().journal.steps()] == [None, "__", "__", "__ Spawner,0,1"]


def test_a_copy_of_a_match_goes_its_own_way_in_memory():
    with start("tictactoe", players="human,human", log="log") as match:
        copied = copy.deepcopy(match.play_all("5"))
        assert (copied.play_all("1").step, match.step, verify("log").step) == (2, 1, 1)


@pytest.mark.parametrize("seat", [0, 3, -1])
def test_there_is_no_view_of_a_seat_that_does_not_exist(seat):
    with pytest.raises(InputError, match="there is no seat"):
        start("cards").view(seat)


def test_a_log_gives_the_same_answers_whatever_was_read_before(duel):
    log, head = Log(duel), json.loads(read(duel).splitlines()[-1])["hash"]
    assert (log.head, log.outcome.reason) == (head, "all rounds were played")
    first, second = iter(log), iter(log)
    assert [next(first).seq, next(first).seq, next(second).seq] == [0, 1, 0]
    log.at(1)
    assert (log.head, next(first).seq, log, len({log, Log(duel)})) == (head, 2, Log(duel), 1)
    ok("fork", duel, "--step", 1, "-o", "half")
    assert Log("half").outcome is None


def test_rows_are_plain_dicts_with_type_and_step(duel):
    rows = list(Log(duel).rows())
    assert rows[4] == {"step": 1, "type": "HeroMoved", "seq": 4, "cause": 3, "hero": 0, "row": 0, "col": 1}
    assert rows[3] == {"step": 1, "type": "RoundStarted", "seq": 3, "cause": None, "round": 1}
    assert json.loads(json.dumps(rows)) == rows


def test_a_log_replays_to_subscribers(duel):
    log, lines, deaths = Log(duel), [], []
    log.replay(GreatWizard(log.game.story.feed, lines.append))
    log.replay(deaths.append, kinds=[Death])
    assert (lines, [death.hero for death in deaths]) == (ok("replay", duel).splitlines(), [1, 0])
    with pytest.raises(ZeroDivisionError):
        log.replay(lambda event: 1 / 0)


@pytest.mark.parametrize(
    "part", [slice(None), slice(2, 5), slice(-3, None), slice(9, 1, -3), slice(4, 4), slice(0, 99)]
)
def test_a_slice_of_a_timeline_is_a_list_of_states_of_your_own(part):
    match = start("cards", seed=1, log="log")
    states = [match.state]
    for command in commands(match):
        states.append(match.play(command) and match.state)
    timeline = Timeline("log", checkpoints=3)
    assert (timeline[part], list(timeline)) == (states[part], states)
    with pytest.raises(IndexError, match="there is no step 99"):
        timeline[99]


def test_reprs(duel):
    match = start("arena", "duel.txt")
    assert repr(match) == "<Match of arena, seed 0, after step 0>"
    assert repr(match.play_out()) == "<Match of arena, seed 0, ended in step 3: all rounds were played>"
    assert repr(Log(duel)) == "<Log 'duel.jsonl' of arena, seed 0>"
    assert repr(Timeline(duel)) == "<Timeline of 'duel.jsonl': arena, steps 0 to 3>"


@attrs.frozen
class Box:
    first: object
    second: object = attrs.field(default=None, converter=lambda value: [value])


def test_a_copy_of_a_state_is_equal_shares_nothing_mutable_and_keeps_what_is_held_twice():
    shared = [1]
    state = Box({"a": (shared, 2), "b": deque([shared], maxlen=3), "c": Counter("aab"), "d": {1}}, shared)
    copied = copy_state(state)
    assert copied == state
    assert copied.first["a"][0] is copied.first["b"][0] is copied.second[0] is not shared
    assert not any(copied.first[key] is state.first[key] for key in "abcd")
    assert copied.first["b"].maxlen == 3


@attrs.frozen(cache_hash=True)
class Cell:
    row: int
    col: int


class Bag(Value):
    items: list[int]


def test_copy_state_copies_classes_with_more_than_their_fields_and_values_that_can_change():
    state = {Cell(1, 2): Bag([1])}
    assert copy_state(state) == state
    assert copy_state(state)[Cell(1, 2)].items is not state[Cell(1, 2)].items


@pytest.mark.parametrize("name", GAMES)
def test_copy_state_copies_each_games_state_as_deepcopy_does(name):
    state = played(name).state
    assert copy_state(state) == copy.deepcopy(state)
