"""A projection: a value that is computed from the events of a match, either live or from a log."""

from collections.abc import Callable, Iterable, Sequence
from inspect import signature
from typing import Any, Generic, TypeVar, cast

from fourheroes.events import Arrival, DefinitionError, Event, Opening, Step
from fourheroes.events.bus import Kind, Message
from fourheroes.projections.fold import Fold, Handler
from fourheroes.projections.text.names import UnitNames

Result = TypeVar("Result")
SomeHandler = TypeVar("SomeHandler", bound=Handler)


class ReturnedValue(TypeError):
    """An error for a handler that returns a new value, which would be lost."""

    def __init__(self, handler: Handler) -> None:
        super().__init__(f"{handler.__name__} returns a value, expected it to change its first argument")
        self.handler = handler


class Projection(Generic[Result]):
    """The definition of a value that is computed from events, also called a read model.

    `initial` is a function that returns an empty value. The handlers change that value in place, so it must be mutable.
    `merge` is an optional function that takes the values of two matches and returns their combination. For example::

        by_ability = Projection(Counter, merge=operator.add)

        @by_ability.on
        def hit(total: Counter[str], event: AbilityHit) -> None:
            total[event.ability] += event.damage

    Run a projection with `Match.project`, `Log.project` or `fourheroes.replays.project`.
    """

    def __init__(self, initial: Callable[[], Result], merge: Callable[[Result, Result], Result] | None = None) -> None:
        if not callable(initial):
            raise DefinitionError(f"a projection starts from {initial!r}, expected a function such as `list`")
        self.initial = initial
        self.merge = merge
        self.fold = Fold[Any]()
        self.requests: dict[Handler, list[str]] = {}
        """For each handler, which of `names` and `state` it asks for."""

    def on(self, handler: SomeHandler) -> SomeHandler:
        """Add a handler, and return it. Use this method as a decorator.

        The handler receives the value and an event. The annotation of its second parameter says what it handles: a
        class of events, a union of such classes, or `Step`.

        A handler may have two more parameters. One called `names` receives the `Names` of the units. One called `state`
        receives the state of the game just after the event. Later events change that state in place, so copy any part
        that you keep.

        This raises a `DefinitionError` if the handler has other required parameters, if the annotation is missing, or
        if the kind already has a handler.
        """
        further = list(signature(handler).parameters.values())[2:]
        for parameter in further:
            if parameter.name not in ("names", "state") and parameter.default is parameter.empty:
                raise DefinitionError(f"{handler.__name__} asks for `{parameter.name}`, expected `names` or `state`")
        self.fold.on(cast(Any, handler))
        self.requests[handler] = [parameter.name for parameter in further if parameter.name in ("names", "state")]
        return handler


class Projector(Generic[Result]):
    """A subscriber that keeps the value of a projection up to date for one match. `Match.project` returns it."""

    def __init__(self, projection: Projection[Result], fold_state: Callable[[Any, Sequence[Event]], Any]) -> None:
        # The table is copied, so that a handler that is added later cannot get half of the match.
        self._fold, self._requests = Fold[Any](), projection.requests
        self._fold.declared.update(projection.fold.declared)
        self._fold_state = fold_state
        self._value = projection.initial()
        if isinstance(self._value, int | float | str | None):
            raise DefinitionError(f"a handler cannot change {self._value!r} in place, expected a Counter or a list")
        self.failure: BaseException | None = None
        self.failed_on: Message | None = None
        """The event or the step on which a handler has raised the `failure`."""

        self._context: dict[str, Any] = {"names": UnitNames(), "state": None}
        self._requested = {name for names in projection.requests.values() for name in names}
        self.kinds: list[Kind] = [*projection.fold.declared]
        if self._requested:
            self.kinds += [Event] if "state" in self._requested else [Opening, Arrival]

    @property
    def value(self) -> Result:
        """The value of the projection so far.

        If a handler has failed, the value would be wrong, so reading it raises the exception of that handler.
        """
        if self.failure is not None:
            raise self.failure
        return self._value

    def catch_up(self, steps: Iterable[Step]) -> None:
        kinds = tuple(self.kinds)
        for step in steps:
            messages: tuple[Message, ...] = (*step.events, step)
            for message in messages:
                if isinstance(message, kinds):
                    self(message)

    def __call__(self, message: Message) -> None:
        if self.failure is not None:
            return
        try:
            if self._requested and not isinstance(message, Step):
                self._update_context(message)
            for handler in self._fold.handlers_of(type(message)):
                names = self._requests[handler]
                requested = {name: self._context[name] for name in names} if names else {}
                result = handler(self._value, message, **requested)
                if result is not None and result is not self._value:
                    raise ReturnedValue(handler)
        except (Exception, SystemExit) as error:
            self.failure, self.failed_on = error, message
            raise

    def _update_context(self, event: Event) -> None:
        self._context["names"].learn([event])
        if "state" in self._requested:
            self._context["state"] = self._fold_state(self._context["state"], [event])


EVENTS = Projection[list[Event]](list)
"""All the events of a match, in order. The functions of a game's `Statistics` take this value."""


@EVENTS.on
def _add_events(events: list[Event], step: Step) -> None:
    events.extend(step.events)
