"""The event bus, which has a blinker signal for each kind of event."""

import inspect
import threading
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NoReturn, TypeGuard

from blinker import Signal

from fourheroes.events.base import Event, Step

Message = Event | Step
"""What the bus carries: each event, and then the step that those events belong to."""

Kind = type[Event] | type[Step]
Subscriber = Callable[[Any], object]
"""The type of a subscriber, which is a function that takes one event or one `Step`. Its result is ignored."""

ErrorHandler = Callable[[Subscriber, Any, Exception], object]
"""The type of `on_error`, which is a function that is called when a subscriber raises an exception.

It receives the subscriber, the event or the step, and the exception. If it raises an exception itself, the bus first
finishes the delivery, and then raises that exception.
"""

_NOT_ASYNC = "the bus calls a subscriber and awaits nothing, expected a plain function that may put events on a queue"


def log_failure(subscriber: Subscriber, message: Message, error: Exception) -> None:
    """Report a subscriber's failure to the `fourheroes` logger, which by default writes to standard error."""
    import logging

    place = f"the end of step {message.number}" if isinstance(message, Step) else f"event {message.seq}"
    logging.getLogger("fourheroes").error("subscriber %r failed on %s", subscriber, place, exc_info=error)


def raise_failure(subscriber: Subscriber, message: Message, error: Exception) -> NoReturn:
    """Re-raise a subscriber's failure. The caller that started the delivery gets it when the delivery is over."""
    raise error


class _OrderedSet(dict[object, None]):
    """The part of a set that blinker uses. It keeps its items in the order in which they were added."""

    def add(self, item: object) -> None:
        self[item] = None

    def discard(self, item: object) -> None:
        self.pop(item, None)


class _OrderedSignal(Signal):
    set_class = _OrderedSet  # type: ignore[assignment]


class Subscription:
    """The connection of one subscriber to a bus. `subscribe` returns it, and you can use it to unsubscribe."""

    def __init__(self, bus: "Bus", subscriber: Subscriber, kinds: tuple[Kind, ...], on_error: ErrorHandler) -> None:
        self.kinds = kinds
        self._bus = bus
        self._subscriber: Subscriber | None = subscriber
        self._on_error = on_error

    def leave(self) -> None:
        """Unsubscribe. The subscriber receives nothing more, not even the rest of the step that is being delivered."""
        self._subscriber, self._on_error = None, log_failure
        self._bus.unsubscribe(self)

    def receive(self, sender: object, event: Message) -> None:
        """Call the subscriber. A failure goes to the error handler, so that it does not stop the other receivers.

        :meta private:
        """
        if (subscriber := self._subscriber) is None:
            return
        try:
            result = subscriber(event)
            if result is not None and inspect.iscoroutine(result):
                result.close()
                raise TypeError(f"the subscriber returned a coroutine; {_NOT_ASYNC}")
        except Exception as error:
            try:
                self._on_error(subscriber, event, error)
            except Exception as passed_on:
                self._bus.raise_later(passed_on)


class _Signals:
    """The signals for some subscriptions: one for each kind of message that any of them wants.

    A signal is made when its kind is first sent, so that a subscription to a base class covers every subclass.
    """

    def __init__(self, subscriptions: Iterable[Subscription]) -> None:
        self.subscriptions = tuple(subscriptions)
        self._by_kind: dict[type[Message], Signal | None] = {}
        self._wants_events = any(subscription.kinds != (Step,) for subscription in self.subscriptions)

    def send(self, sender: object, step: Step) -> None:
        by_kind = self._by_kind
        messages: tuple[Message, ...] = (*step.events, step) if self._wants_events else (step,)
        for message in messages:
            kind = type(message)
            if kind not in by_kind:
                by_kind[kind] = self._new_signal(kind)
            if (signal := by_kind[kind]) is not None:
                signal.send(sender, event=message)

    def _new_signal(self, kind: type[Message]) -> Signal | None:
        signal = _OrderedSignal(kind.__name__)
        for subscription in self.subscriptions:
            if issubclass(kind, subscription.kinds):
                signal.connect(subscription.receive, weak=False)
        return signal if signal.receivers else None


class Bus:
    """An event bus, which delivers events and steps to subscribers.

    Each match has its own bus, so you usually call `Match.subscribe` and do not create one yourself.

    Subscribers are called in the order in which they subscribed, and the bus holds strong references to them. If a
    subscriber raises an exception, the bus calls `on_error`, and the other subscribers still get the message. By
    default the exception is reported to the logger `fourheroes`.

    If you publish or subscribe during a delivery, that takes effect after the delivery has finished.
    """

    def __init__(self, on_error: ErrorHandler = log_failure) -> None:
        self._on_error = on_error
        self._signals = _Signals([])
        self._queue: deque[Callable[[], None]] = deque()
        self._delivering = threading.Lock()
        self._failure: Exception | None = None

    def subscribe(
        self, subscriber: Subscriber, *kinds: Kind, past: Iterable[Step] = (), on_error: ErrorHandler | None = None
    ) -> Subscription:
        """Add a subscriber, and return its `Subscription`.

        `kinds` are the classes of the events that it receives, including their subclasses. By default it receives every
        event. With the kind `Step`, it receives each step after the events of that step.

        At the next delivery, the subscriber first receives the steps in `past`. `on_error` replaces the error handler
        of the bus for this subscriber.

        This raises a `TypeError` if the subscriber is not a plain function, for example if it is async or a generator,
        or if a kind is neither a class of events nor `Step`.
        """
        _check_subscriber(subscriber, kinds)
        subscription = Subscription(self, subscriber, kinds or (Event,), on_error or self._on_error)
        self._queue.append(partial(self._connect, subscription, past))
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        self._queue.append(partial(self._disconnect, subscription))

    def publish(self, step: Step) -> None:
        """Deliver each event of a step, and then the step itself."""
        self.enqueue(step)
        self.deliver()

    def enqueue(self, step: Step) -> None:
        """Give a step its place in the order of delivery, but call no subscriber yet.

        :meta private:
        """
        self._queue.append(lambda: self._signals.send(self, step))

    def deliver(self) -> None:
        """Deliver all that is queued. If a delivery is under way, leave the work to it and return at once.

        :meta private:
        """
        # The outer loop takes what another thread queues between the inner loop's last check and the release.
        while self._queue and self._delivering.acquire(blocking=False):
            try:
                while self._queue:
                    self._queue.popleft()()
                failure = self._failure
            finally:
                self._failure = None
                self._delivering.release()
            if failure is not None:
                raise failure

    def raise_later(self, error: Exception) -> None:
        """Raise an error handler's exception once the delivery is over, so that no subscriber misses an event.

        :meta private:
        """
        self._failure = self._failure or error

    def _connect(self, subscription: Subscription, past: Iterable[Step]) -> None:
        self._signals, own_signals = _Signals([*self._signals.subscriptions, subscription]), _Signals([subscription])
        for step in past:
            own_signals.send(self, step)

    def _disconnect(self, subscription: Subscription) -> None:
        self._signals = _Signals(each for each in self._signals.subscriptions if each is not subscription)


def publish_steps(steps: Iterable[Step], *subscribers: Subscriber, kinds: Iterable[Kind] = ()) -> None:
    """Deliver recorded steps as a match does. If a subscriber raises, that is passed on at the end of the step."""
    bus, wanted = Bus(raise_failure), tuple(kinds)
    subscriptions = [bus.subscribe(subscriber, *wanted) for subscriber in subscribers]
    for step in steps:
        if step.events:
            bus.publish(step)
    # A bus and its subscriptions refer to each other, and would keep the subscribers alive until a garbage collection.
    for subscription in subscriptions:
        subscription.leave()
    bus.deliver()


def _check_subscriber(subscriber: Subscriber, kinds: Iterable[object]) -> None:
    """Refuse a subscriber that could never handle a message."""
    if not callable(subscriber):
        raise TypeError(f"the subscriber {subscriber!r} cannot be called, expected a function; name each kind singly")
    for function in subscriber, type(subscriber).__call__:
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError(f"the subscriber {subscriber!r} is async; {_NOT_ASYNC}")
        if inspect.isgeneratorfunction(function):
            raise TypeError(f"the subscriber {subscriber!r} yields, so its body would never run")
    for kind in kinds:
        if not is_kind(kind):
            raise TypeError(f"{kind!r} is no kind of event, expected a subclass of Event, or Step")


def is_kind(thing: object) -> TypeGuard[Kind]:
    return isinstance(thing, type) and issubclass(thing, Event | Step)
