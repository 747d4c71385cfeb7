"""An ordered bus on blinker."""

import inspect
import threading
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NoReturn

from blinker import Signal

from fourheroes.events.base import UNNUMBERED, Event

Subscriber = Callable[[Any], object]
ErrorHandler = Callable[[Subscriber, Event, Exception], object]

_NOT_ASYNC = "the bus calls a subscriber and awaits nothing, expected a plain function that may put events on a queue"


def log_failure(subscriber: Subscriber, event: Event, error: Exception) -> None:
    """Report a subscriber's failure to the `fourheroes` logger, which by default writes to standard error."""
    import logging

    logger = logging.getLogger("fourheroes")
    logger.error("subscriber %r failed on event %d", subscriber, event.seq, exc_info=error)


def raise_failure(subscriber: Subscriber, event: Event, error: Exception) -> NoReturn:
    """Pass a subscriber's failure on to whoever caused the delivery."""
    raise error


class _OrderedSet(dict[object, None]):
    """As much of a set as blinker uses. It keeps its items in the order in which they were added, as a dict does."""

    def add(self, item: object) -> None:
        self[item] = None

    def discard(self, item: object) -> None:
        self.pop(item, None)


class _OrderedSignal(Signal):
    set_class = _OrderedSet  # type: ignore[assignment]


class Subscription:
    """A subscriber's place on a bus."""

    def __init__(
        self, bus: "Bus", subscriber: Subscriber, kinds: tuple[type[Event], ...], since: int, on_error: ErrorHandler
    ) -> None:
        self.kinds = kinds
        self._bus = bus
        self._subscriber = subscriber
        self._since = since
        self._on_error = on_error
        self._active = True

    def leave(self) -> None:
        """Hear nothing more, not even the rest of the step that is being delivered."""
        self._active = False
        self._bus.remove(self)

    def hear(self, event: Event, catching_up: bool = False) -> None:
        if self._active and (catching_up or event.seq >= self._since):
            try:
                result = self._subscriber(event)
                if result is not None and inspect.iscoroutine(result):
                    result.close()
                    raise TypeError(f"the subscriber returned a coroutine; {_NOT_ASYNC}")
            except Exception as error:
                self._on_error(self._subscriber, event, error)


class Bus:
    """Delivers events in order, to subscribers in the order in which they subscribed.

    Subscribers are held strongly. One that raises is reported to `on_error`, and the rest go on. There is one
    delivery at a time: events that are published during it, by a subscriber or another thread, wait their turn.
    """

    def __init__(self, on_error: ErrorHandler = log_failure) -> None:
        self._on_error = on_error
        self._subscriptions: list[Subscription] = []
        self._signals: dict[type[Event], Signal | None] = {}
        self._changing = threading.Lock()
        self._waiting: deque[Callable[[], None]] = deque()
        self._delivering = threading.Lock()

    def subscribe(
        self,
        subscriber: Subscriber,
        *kinds: type[Event],
        since: int = UNNUMBERED,
        on_error: ErrorHandler | None = None,
    ) -> Subscription:
        """Call `subscriber` with each event of these kinds or their subclasses, or with all if none is named.

        Events with a `seq` below `since` are passed over. `on_error` takes the place of the bus's own.
        """
        _check_subscriber(subscriber, kinds)
        subscription = Subscription(self, subscriber, kinds or (Event,), since, on_error or self._on_error)
        with self._changing:
            self._subscriptions.append(subscription)
            self._signals.clear()
        return subscription

    def remove(self, subscription: Subscription) -> None:
        with self._changing:
            if subscription in self._subscriptions:
                self._subscriptions.remove(subscription)
                self._signals.clear()

    def publish(self, events: Iterable[Event]) -> None:
        self.queue(events)
        self.deliver()

    def queue(self, events: Iterable[Event]) -> None:
        """Give events their place in the order of delivery, and call no subscriber yet."""
        if self._subscriptions:
            self._waiting.append(partial(self._send, events))

    def queue_past(self, subscription: Subscription, events: Iterable[Event]) -> None:
        """Queue events from before a subscription began, for it alone."""
        self._waiting.append(partial(self._send_past, subscription, events))

    def deliver(self) -> None:
        """Deliver all that is queued. If a delivery is under way, that one does it, and this returns at once."""
        # The outer loop takes what another thread queues between the inner loop's last look and the release.
        while self._waiting and self._delivering.acquire(blocking=False):
            try:
                while self._waiting:
                    send = self._waiting.popleft()
                    send()
            finally:
                self._delivering.release()

    def _send(self, events: Iterable[Event]) -> None:
        signals = self._signals
        for event in events:
            try:
                signal = signals[type(event)]
            except KeyError:
                signal = self._connect(type(event))
            if signal is not None:
                signal.send(event)

    def _send_past(self, subscription: Subscription, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, subscription.kinds):
                subscription.hear(event, catching_up=True)

    def _connect(self, kind: type[Event]) -> Signal | None:
        """Make one signal for each kind of event, so that an event costs nothing to those who did not ask for it."""
        with self._changing:
            listeners = [each for each in self._subscriptions if issubclass(kind, each.kinds)]
            signal = None
            if listeners:
                signal = _OrderedSignal()
                for subscription in listeners:
                    signal.connect(subscription.hear, weak=False)
            self._signals[kind] = signal
        return signal


def _check_subscriber(subscriber: Subscriber, kinds: Iterable[object]) -> None:
    """Refuse a subscriber that would hear nothing."""
    if not callable(subscriber):
        raise TypeError(f"the subscriber {subscriber!r} cannot be called, expected a function of one event")
    for function in subscriber, type(subscriber).__call__:
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError(f"the subscriber {subscriber!r} is async; {_NOT_ASYNC}")
        if inspect.isgeneratorfunction(function):
            raise TypeError(f"the subscriber {subscriber!r} yields, so its body would never run")
    for kind in kinds:
        if not (isinstance(kind, type) and issubclass(kind, Event)):
            raise TypeError(f"{kind!r} is no kind of event, expected a subclass of Event")
