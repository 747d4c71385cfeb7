"""A projection has one value, wherever its events come from."""

import operator
from collections import Counter
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import hypothesis
import pytest
from blinker import Signal
from hypothesis import strategies as st

from fourheroes.core import InputError, commands, for_seat, load_game, prepare
from fourheroes.events import Death, DefinitionError, Event, Step, units
from fourheroes.events.arena import AbilityHit, HeroDied
from fourheroes.events.cards import UNKNOWN, CardDrawn, CardPlayed
from fourheroes.projections import Fold, Names, Projection, copy_state, snapshot
from fourheroes.replays import Log, LogError, record, resume, start
from tests.helpers import GAMES, started, write

TWO_KNIGHTS = "1 1\nD\n2\nK 0 0\nK 0 0\n4\n__\n__\n__\n__\n0\n0\n0\n0\n"
"""In a desert, each Knight takes 200 from Execute and 120 from Slam a round, of its 900 HP."""

diary = Projection(list)


@diary.on
def note_event(lines, event: Event, names: Names):
    lines.append((event.seq, type(event).__name__, [names[unit] for unit in units(event)]))


@diary.on
def note_death(lines, event: Death, state):
    lines.append(snapshot(state))


@diary.on
def note_step(lines, step: Step, state):
    lines.append((step.number, step.command, snapshot(state)))


def knights(**choices):
    return start("arena", write("knights.txt", TWO_KNIGHTS), **choices)


@pytest.mark.parametrize("name", GAMES)
@hypothesis.settings(max_examples=5)
@hypothesis.given(seed=st.integers(0, 10**6), before=st.integers(0, 6), between=st.integers(0, 4))
def test_a_projection_has_the_same_value_live_after_catching_up_after_resume_and_from_the_log(
    name, seed, before, between
):
    game = load_game(name)
    plan = prepare(game, seed=seed)
    script = iter(plan.script)
    with TemporaryDirectory(dir=".") as folder:
        log = Path(folder, "match.jsonl")
        with record(game, plan.opening, log, seed, sync=False) as match:
            live = match.project(diary)
            match.play_all(islice(commands(match, script), before))
            caught_up = match.project(diary)
            match.play_all(islice(commands(match, script), between))
        assert caught_up.value == live.value
        assert Log(log).project(diary) == live.value
        uninterrupted = match.branch()
        followed = uninterrupted.project(diary)
        with resume(log, sync=False) as resumed:
            after_resume = resumed.project(diary)
            for command in islice(commands(resumed, script), 3):
                resumed.play(command)
                uninterrupted.play(command)
        assert after_resume.value == followed.value
        assert Log(log).project(diary) == followed.value
        assert followed.value[-1][2] == snapshot(resumed.state)


def test_a_projection_adds_up_the_damage_of_each_ability():
    by_ability = Projection(Counter, merge=operator.add)

    @by_ability.on
    def hit(total, event: AbilityHit):
        total[event.ability] += event.damage

    match = knights()
    totals = match.project(by_ability)
    match.play_all(["__"])
    assert totals.value == {"Execute": 400, "Slam": 240}


def test_a_handler_gets_the_state_just_after_its_own_event():
    hit_points = Projection(list)

    @hit_points.on
    def hit(values, event: AbilityHit, state):
        values.append(state.heroes[event.victim].hp)

    assert sorted(knights().play_all(["__"]).project(hit_points).value) == [580, 580, 700, 700]


def test_a_handler_that_changes_its_state_does_not_change_the_match():
    vandal = Projection(list)

    @vandal.on
    def heal(values, step: Step, state):
        state.heroes[0].hp = 1

    match = knights()
    before = copy_state(match.state)
    match.project(vandal)
    assert match.state == before


def test_a_handler_for_a_base_class_fires_beside_the_one_for_the_subclass_in_a_games_fold():
    fold, calls = Fold(), []

    @fold.on
    def any_death(state, event: Death):
        state.append("any")

    @fold.on
    def hero_death(state, event: HeroDied):
        state.append("hero")

    fold.apply(calls, [event for event in knights().play_out().project(everything()).value if isinstance(event, Death)])
    assert calls == ["any", "hero", "any", "hero"]


def everything():
    events = Projection(list)

    @events.on
    def keep(values, event: Event):
        values.append(event)

    return events


def test_the_value_is_complete_even_when_a_subscriber_asks_for_it():
    match, counts = knights(), []
    match.subscribe(lambda step: counts.append(len(match.project(everything()).value)), Step)
    assert counts == [3]


def test_a_value_whose_handler_has_failed_is_not_given_out_and_the_match_goes_on():
    failing = Projection(list)

    @failing.on
    def divide(values, event: AbilityHit):
        raise ZeroDivisionError

    match = knights()
    projector = match.project(failing)
    assert match.play_out().outcome is not None
    with pytest.raises(ZeroDivisionError):
        _ = projector.value


def test_a_handler_that_returns_a_new_value_is_refused_and_not_ignored():
    count = Projection(list)

    @count.on
    def add(values, event: Event):
        return [*values, event]

    with pytest.raises(TypeError, match="add returns a value, expected it to change its first argument"):
        knights().project(count)


def test_a_handler_that_asks_for_something_unknown_is_refused():
    def curious(values, event: Event, seed):
        pass

    with pytest.raises(DefinitionError, match="curious asks for `seed`, expected `names` or `state`"):
        Projection(list).on(curious)


def test_a_subscriber_that_comes_before_the_first_command_hears_the_setup():
    heard = []
    knights().subscribe(heard.append)
    assert [type(event).__name__ for event in heard] == ["MatchStarted", "HeroJoined", "HeroJoined"]


def test_a_subscriber_to_steps_hears_each_with_its_command_after_its_events():
    match, heard = knights(), []
    match.subscribe(heard.append, Event, Step)
    step = match.play("__")
    assert heard[-len(step.events) - 1 :] == [*step.events, step]
    assert step.command == "__"


def test_a_seats_subscriber_hears_steps_without_their_secrets():
    match, steps = start("cards", seed=1, hidden=True), []
    match.subscribe(for_seat(match.game, 1, steps.append), Step)
    drawn = [event for event in steps[0].events if isinstance(event, CardDrawn)]
    assert {event.card == UNKNOWN for event in drawn} == {True, False}


@pytest.mark.parametrize(
    "call", [lambda log, heard: log.replay(heard, Death), lambda log, heard: log.replay(heard, kinds=Death)]
)
def test_replay_takes_kinds_as_subscribe_does(call):
    heard = []
    knights(log="match.jsonl").play_out()
    call(Log("match.jsonl"), heard.append)
    assert [type(event) for event in heard] == [HeroDied, HeroDied]


def test_subscribing_to_another_games_event_is_an_error():
    match = knights(log="match.jsonl").play_out()
    with pytest.raises(InputError, match="CardPlayed is no event of arena"):
        match.subscribe(print, CardPlayed)
    with pytest.raises(InputError, match="CardPlayed is no event of arena"):
        Log("match.jsonl").replay(print, CardPlayed)


def test_a_game_without_deaths_still_accepts_a_subscriber_to_them():
    heard = []
    match = started("pig")[0]
    match.subscribe(heard.append, Death)
    match.play("roll")
    assert heard == []


def test_each_kind_of_event_is_sent_on_a_blinker_signal_of_its_own(monkeypatch):
    kinds_by_signal, send = {}, Signal.send

    def spy(signal, sender, event):
        kinds_by_signal.setdefault(signal, set()).add(type(event))
        return send(signal, sender, event=event)

    monkeypatch.setattr(Signal, "send", spy)
    knights(log="match.jsonl").play_out()
    Log("match.jsonl").replay(lambda event: None)
    assert {len(kinds) for kinds in kinds_by_signal.values()} == {1}
    assert len(kinds_by_signal) == len({type(event) for event in Log("match.jsonl")})


def test_an_error_in_python_names_the_argument_and_not_the_flag():
    write("match.jsonl", "something")
    with pytest.raises(LogError, match=r"replace it with force=True$"):
        knights(log="match.jsonl")


def test_a_value_that_no_handler_could_change_is_refused():
    with pytest.raises(DefinitionError, match="cannot change 0 in place"):
        knights().project(Projection(int))


def test_a_value_that_has_missed_events_through_ctrl_c_is_not_given_out():
    def interrupt(event):
        raise KeyboardInterrupt

    match = knights()
    match.subscribe(interrupt, AbilityHit)
    projector = match.project(everything())
    with pytest.raises(KeyboardInterrupt):
        match.play("__")
    with pytest.raises(RuntimeError, match="call project again"):
        _ = projector.value


def test_only_the_annotation_of_the_event_has_to_exist():
    hits = Projection(list)

    @hits.on
    def hit(values: "OnlyForMypy", event: "AbilityHit", state: "OnlyForMypy"):  # noqa: F821
        values.append(event.ability)

    assert sorted(knights().play_all(["__"]).project(hits).value) == ["Execute", "Execute", "Slam", "Slam"]


def test_a_handler_that_is_added_later_does_not_join_a_projection_that_is_running():
    match, events = knights(), everything()
    projector = match.project(events)

    @events.on
    def late(values, event: AbilityHit):
        values.append("late")

    match.play("__")
    assert "late" not in projector.value


def test_a_seats_subscriber_to_steps_that_has_missed_the_setup_says_how_to_catch_up(caplog):
    match = start("cards", seed=1, hidden=True)
    match.play_next()
    match.subscribe(for_seat(match.game, 1, print), Step)
    match.play_next()
    assert "subscribe with catch_up=True" in caplog.text
