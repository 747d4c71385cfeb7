"""An ordered bus on blinker."""

import inspect
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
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
    """Pass a subscriber's failure on to whoever caused the delivery, when that is over."""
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
        self._bus = bus
        self._subscriber = subscriber
        self._kinds = kinds
        self._wanted: dict[type[Event], bool] = {}
        self._since = since
        self._on_error = on_error
        self._active = True

    def leave(self) -> None:
        """Hear nothing more, not even the rest of the step that is being delivered."""
        self._active = False
        self._bus.remove(self)

    def wants(self, kind: type[Event]) -> bool:
        return issubclass(kind, self._kinds)

    def hear(self, events: Iterable[Event], catching_up: bool = False) -> None:
        since = UNNUMBERED if catching_up else self._since
        for event in events:
            try:
                is_wanted = self._wanted[type(event)]
            except KeyError:
                is_wanted = self._wanted[type(event)] = self.wants(type(event))
            if is_wanted and self._active and event.seq >= since:
                try:
                    result = self._subscriber(event)
                    if result is not None and inspect.iscoroutine(result):
                        result.close()
                        raise TypeError(f"the subscriber returned a coroutine; {_NOT_ASYNC}")
                except Exception as error:
                    self._report(event, error)

    def _report(self, event: Event, error: Exception) -> None:
        try:
            self._on_error(self._subscriber, event, error)
        except Exception as passed_on:
            self._bus.raise_later(passed_on)


class Bus:
    """Delivers events in order, to subscribers in the order in which they subscribed.

    Subscribers are held strongly. One that raises is reported to `on_error`, and the rest go on. There is one
    delivery at a time: events that are published during it, by a subscriber or another thread, wait their turn.
    """

    def __init__(self, on_error: ErrorHandler = log_failure) -> None:
        self._on_error = on_error
        self._signal = _OrderedSignal()
        self._subscriptions: list[Subscription] = []
        self._changing = threading.Lock()
        self._waiting: deque[Callable[[], None]] = deque()
        self._delivering = threading.Lock()
        self._failure: Exception | None = None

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
            self._signal.connect(subscription.hear, weak=False)
        return subscription

    def remove(self, subscription: Subscription) -> None:
        with self._changing:
            if subscription in self._subscriptions:
                self._subscriptions.remove(subscription)
                self._signal.disconnect(subscription.hear)

    def publish(self, events: Sequence[Event]) -> None:
        self.queue(events)
        self.deliver()

    def queue(self, events: Sequence[Event]) -> None:
        """Give events their place in the order of delivery, and call no subscriber yet."""
        if self._subscriptions:
            self._waiting.append(partial(self._send, events))

    def queue_past(self, subscription: Subscription, events: Iterable[Event]) -> None:
        """Queue events from before a subscription began, for it alone."""
        self._waiting.append(partial(subscription.hear, events, catching_up=True))

    def deliver(self) -> None:
        """Deliver all that is queued. If a delivery is under way, that one does it, and this returns at once."""
        # The outer loop takes what another thread queues between the inner loop's last look and the release.
        while self._waiting and self._delivering.acquire(blocking=False):
            try:
                while self._waiting:
                    send = self._waiting.popleft()
                    send()
                failure = self._failure
            finally:
                self._failure = None
                self._delivering.release()
            if failure is not None:
                raise failure

    def raise_later(self, error: Exception) -> None:
        """Raise an error handler's exception once the delivery is over, so that no subscriber misses an event."""
        self._failure = self._failure or error

    def _send(self, events: Sequence[Event]) -> None:
        with self._changing:
            subscriptions = list(self._subscriptions)
        if len(subscriptions) == 1:
            # It has nobody to take turns with, so one signal can carry all the events.
            self._signal.send(events)
            return
        wanted = {kind for kind in set(map(type, events)) if any(each.wants(kind) for each in subscriptions)}
        for event in events:
            if type(event) in wanted:
                self._signal.send([event])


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
