"""A fold, also called a reducer: a table from each kind of event to the function that applies it to a value."""

from collections.abc import Callable, Iterable, Sequence
from inspect import signature
from typing import Any, Generic, Protocol, get_args, get_type_hints

from typing_extensions import TypeVar

from fourheroes.events import DefinitionError, Event, Opening

State = TypeVar("State", default=Any)
Handler = Callable[..., object]
E = TypeVar("E", bound=Event)


class Handlers(dict[type, tuple[Handler, ...]]):
    """For a kind of event, the handlers of that kind and of its base classes, in the order of their definition."""

    def __init__(self) -> None:
        self.declared: dict[type, Handler] = {}
        """Each handler, under the kind that it is annotated with."""

    def __missing__(self, kind: type) -> tuple[Handler, ...]:
        found = [handler for declared, handler in self.declared.items() if issubclass(kind, declared)]
        return self.setdefault(kind, tuple(dict.fromkeys(found)))

    def add(self, handler: Handler, allowed: tuple[type, ...]) -> None:
        """Add a handler for the kind that its second parameter is annotated with. That may be a union."""
        parameter = "".join(list(signature(handler).parameters)[1:2])
        hint = get_type_hints(handler).get(parameter)
        for kind in get_args(hint) or [hint]:
            if not (isinstance(kind, type) and issubclass(kind, allowed)):
                raise DefinitionError(f"{handler.__name__}: expected a second parameter such as `event: HeroMoved`")
            if kind in self.declared:
                problem = f"{self.declared[kind].__name__} folds {kind.__name__} already, expected one handler"
                raise DefinitionError(f"{handler.__name__}: {problem}")
            self.declared[kind] = handler
        self.clear()


class Fold(Generic[State]):
    """The handlers that say how each event changes a game's state. A handler only copies in an event's results.

    A handler for a base class also gets its subclasses. An event with no handler changes nothing.

        fold = Fold[State]()

        @fold.on
        def moved(state: State, event: HeroMoved) -> None: ...
    """

    def __init__(self) -> None:
        self.handlers = Handlers()

    def on(self, handler: Callable[[State, E], None]) -> Callable[[State, E], None]:
        """Add a handler for the kind of event that its second parameter is annotated with. That may be a union."""
        self.handlers.add(handler, (Event,))
        return handler

    def apply(self, state: State, events: Iterable[Event]) -> None:
        """Change the state by each of the events."""
        handlers = self.handlers
        for event in events:
            for handler in handlers[type(event)]:
                handler(state, event)


class HasState(Protocol):
    """The parts of a game that say how its state follows from its events."""

    @property
    def initial(self) -> Callable[[Any], Any]: ...

    @property
    def fold(self) -> Fold[Any]: ...


def folded(game: HasState, state: Any, events: Sequence[Event]) -> Any:
    """Return a game's state after some more events. The opening makes it, and later events change it in place."""
    if isinstance(events[0], Opening):
        state, events = game.initial(events[0]), events[1:]
    game.fold.apply(state, events)
    return state
