import gc

import pytest

from fourheroes.events import Bus, Death, Event, Step


class Ping(Event):
    pass


class Fell(Death):
    pass


def pings(*seqs):
    return Step(1, "ping", tuple(Ping(seq=seq) for seq in seqs))


def test_subscribers_hear_in_the_order_in_which_they_subscribed():
    bus, heard = Bus(), []
    for number in range(50):
        bus.subscribe(lambda event, number=number: heard.append((event.seq, number)), *[Ping] * (number % 2))
    bus.publish(pings(0, 1))
    assert heard == [(seq, number) for seq in (0, 1) for number in range(50)]


def test_a_lambda_that_nobody_else_holds_stays_subscribed():
    bus, heard = Bus(), []
    bus.subscribe(lambda event: heard.append(event.seq))
    gc.collect()
    bus.publish(pings(7))
    assert heard == [7]


def test_a_subscriber_to_a_kind_hears_its_subclasses_and_nothing_else():
    bus, heard = Bus(), []
    bus.subscribe(heard.append, Death)
    bus.publish(Step(1, "ping", (Ping(seq=0), Fell(seq=1))))
    assert heard == [Fell(seq=1)]


def test_a_subscriber_that_raises_is_reported_and_all_go_on():
    reports, heard = [], []
    bus = Bus(lambda subscriber, event, error: reports.append((event.seq, type(error))))
    bus.subscribe(lambda event: 1 / 0)
    bus.subscribe(lambda event: heard.append(event.seq))
    bus.publish(pings(0, 1))
    assert heard == [0, 1]
    assert reports == [(0, ZeroDivisionError), (1, ZeroDivisionError)]


def test_by_default_a_failure_is_logged(caplog):
    bus = Bus()
    bus.subscribe(lambda event: 1 / 0)
    bus.publish(pings(3))
    assert "failed on event 3" in caplog.text


def test_a_subscriber_that_leaves_during_a_delivery_hears_no_more_and_upsets_nobody():
    bus, heard = Bus(), []
    first = bus.subscribe(lambda event: (heard.append(("first", event.seq)), first.leave(), second.leave()))
    second = bus.subscribe(lambda event: heard.append(("second", event.seq)))
    bus.subscribe(lambda event: heard.append(("third", event.seq)))
    bus.publish(pings(0, 1))
    first.leave()
    assert heard == [("first", 0), ("third", 0), ("third", 1)]


def test_events_published_during_a_delivery_wait_their_turn():
    bus, heard = Bus(), []
    bus.subscribe(lambda event: event.seq == 0 and bus.publish(pings(2)))
    bus.subscribe(lambda event: heard.append(event.seq))
    bus.publish(pings(0, 1))
    assert heard == [0, 1, 2]


def test_ctrl_c_in_a_subscriber_is_not_swallowed_and_leaves_the_bus_working():
    def interrupt(event):
        if event.seq == 0:
            raise KeyboardInterrupt

    bus, heard = Bus(), []
    bus.subscribe(interrupt)
    bus.subscribe(lambda event: heard.append(event.seq))
    with pytest.raises(KeyboardInterrupt):
        bus.publish(pings(0))
    bus.publish(pings(1))
    assert heard == [1]
