"""An ordered bus on blinker."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from blinker import Signal

from fourheroes.events.base import Event

Subscriber = Callable[[Any], object]
ErrorHandler = Callable[[Subscriber, Event, Exception], object]


class _OrderedSignal(Signal):
    """For strong receivers of any sender, all connected before the first send."""

    def receivers_for(self, sender: object) -> Any:
        # blinker picks them from a set, whose order depends on memory addresses. Its dict has the right one.
        return self.receivers.values()


def log_failure(subscriber: Subscriber, event: Event, error: Exception) -> None:
    """Report a subscriber's failure to the `fourheroes` logger, which by default writes to standard error."""
    import logging

    logger = logging.getLogger("fourheroes")
    logger.error("subscriber %r failed on event %d", subscriber, event.seq, exc_info=error)


class Subscription:
    """A subscriber's place on a bus."""

    def __init__(self, bus: "Bus", subscriber: Subscriber, kinds: tuple[type[Event], ...], since: int) -> None:
        self.kinds = kinds
        self._bus = bus
        self._active = True

        def hear(event: Event, since: int = since) -> None:
            if self._active and event.seq >= since:
                try:
                    subscriber(event)
                except Exception as error:
                    bus._on_error(subscriber, event, error)

        self._hear = hear

    def leave(self) -> None:
        """Hear nothing more, not even the rest of the step that is being delivered."""
        if self._active:
            self._active = False
            self._bus._subscriptions.remove(self)
            self._bus._signals.clear()

    def catch_up(self, past: Iterable[Event]) -> None:
        """Deliver events from before this subscription began, to it alone."""
        for event in past:
            if isinstance(event, self.kinds):
                self._hear(event, since=0)


class Bus:
    """Delivers events in order, to subscribers in the order in which they subscribed.

    Subscribers are held strongly. One that raises is reported to `on_error`, and the rest go on.
    Events published during a delivery wait their turn.
    """

    def __init__(self, on_error: ErrorHandler = log_failure) -> None:
        self._on_error = on_error
        self._subscriptions: list[Subscription] = []
        self._signals: dict[type[Event], Signal] = {}
        self._waiting: deque[Iterable[Event]] = deque()

    def subscribe(self, subscriber: Subscriber, *kinds: type[Event], since: int = -1) -> Subscription:
        """Call `subscriber` with each event of these kinds or their subclasses (of any, if none is named).

        Events with a `seq` below `since` are passed over.
        """
        subscription = Subscription(self, subscriber, kinds or (Event,), since)
        self._subscriptions.append(subscription)
        self._signals.clear()
        return subscription

    def publish(self, events: Iterable[Event]) -> None:
        waiting, signal_of = self._waiting, self._signals.get
        if not self._subscriptions:
            return
        waiting.append(events)
        if len(waiting) > 1:
            return
        try:
            while waiting:
                for event in waiting[0]:
                    signal = signal_of(type(event)) or self._connect(type(event))
                    if signal.receivers:
                        signal.send(event)
                waiting.popleft()
        finally:
            waiting.clear()

    def _connect(self, kind: type[Event]) -> Signal:
        """One signal a kind of event, so that an event costs nothing to those who did not ask for it."""
        signal = self._signals[kind] = _OrderedSignal()
        for subscription in self._subscriptions:
            if issubclass(kind, subscription.kinds):
                signal.connect(subscription._hear, weak=False)
        return signal
