"""The engine, on a game that only counts."""

import attrs
import pytest

from fourheroes.core import CodeError, Game, IllegalCommand, InputError, Match, NoSeats, Rules, load_game
from fourheroes.core.engine.journal import MemoryJournal
from fourheroes.events import Ending, Event, Opening
from fourheroes.projections import Fold


class Began(Opening):
    pass


class Counted(Event):
    total: int


class Ended(Ending):
    pass


fold = Fold()


@fold.on
def counted(state, event: Counted):
    state["total"] = event.total


def parse(state, text, dice):
    if text not in ("two", "crash", "end", "for ever"):
        raise IllegalCommand("no")
    return text


def decide(state, command, dice):
    first = yield Counted(state["total"] + 1)
    if command == "crash":
        raise ZeroDivisionError
    yield Counted(state["total"] + 1, cause=first)
    while command == "for ever":
        yield Counted(0)
    if command == "end":
        yield Ended(None, "asked")


GAME = Game(
    name="count",
    summary="",
    events=(Began, Counted, Ended),
    initial=lambda opening: {"total": 0},
    fold=fold,
    rules=Rules(begin=lambda state, dice: (event for event in ()), parse=parse, decide=decide),
    seats=NoSeats(sample=lambda view, dice: "two"),
)


@pytest.fixture
def match():
    return Match.start(GAME, Began(()))


def test_each_event_is_numbered_and_folded_before_the_rules_go_on(match):
    assert match.play("two").events == (Counted(1, seq=1), Counted(2, seq=2, cause=1))


@pytest.mark.parametrize(("command", "error"), [("crash", CodeError), ("three", IllegalCommand)])
def test_a_step_that_fails_changes_nothing_and_is_not_heard_of(match, command, error):
    heard = []
    match.play("two")
    match.subscribe(heard.append)
    with pytest.raises(error):
        match.play(command)
    assert match.step == 1
    assert match.state == {"total": 2}
    assert heard == []
    assert match.play("two").events[0] == Counted(3, seq=3)


def test_subscribers_hear_of_a_step_only_once_the_journal_has_it():
    journal, kept = MemoryJournal(), []
    match = Match.start(GAME, Began(()), journal=journal)
    match.subscribe(lambda event: kept.append(len(journal.steps())))
    match.play("two")
    assert kept == [1, 2, 2]


def test_nobody_holds_the_live_state(match):
    match.state["total"] = 99
    assert match.state == {"total": 0}


def test_a_subscriber_that_joins_during_a_delivery_and_catches_up_hears_each_event_once(match):
    heard = []
    match.subscribe(lambda event: event.seq == 1 and match.subscribe(lambda e: heard.append(e.seq), catch_up=True))
    match.play_all(["two", "two"])
    assert heard == [0, 1, 2, 3, 4]


def test_a_subscriber_may_play_and_the_order_holds(match):
    heard = []
    match.subscribe(lambda event: event.seq == 1 and match.play("two"))
    match.subscribe(lambda event: heard.append(event.seq))
    match.play("two")
    assert heard == [0, 1, 2, 3, 4]


def test_nothing_is_played_after_the_end(match):
    assert match.play("end").ending == match.outcome == Ended(None, "asked", seq=3)
    with pytest.raises(IllegalCommand, match="over"):
        match.play("two")


def test_rules_that_never_stop_are_stopped(match, monkeypatch):
    monkeypatch.setattr("fourheroes.core.engine.steps.MOST_EVENTS", 100)
    with pytest.raises(InputError, match="more than 100 events"):
        match.play("for ever")
    assert match.state == {"total": 0}


def test_an_unknown_game_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r"unknown game 'chess', expected one of arena, cards"):
        load_game("chess")
    assert attrs.has(type(load_game("Arena")))
