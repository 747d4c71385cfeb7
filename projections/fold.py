"""A fold, also called a reducer: a table from each kind of event to the function that applies it to a value."""

from collections.abc import Callable, Iterable
from inspect import signature, unwrap
from types import SimpleNamespace, UnionType
from typing import Any, Generic, Union, get_args, get_origin, get_type_hints

from typing_extensions import TypeVar

from fourheroes.events import DefinitionError, Event, Step

State = TypeVar("State", default=Any)
Handler = Callable[..., object]
E = TypeVar("E", bound=Event | Step)


class Fold(Generic[State]):
    """A reducer: a table of handlers, each of which applies one kind of event to the state of a game.

    A handler changes the state in place. A handler for a base class also receives the events of its subclasses, and an
    event without a handler changes nothing. Add handlers with `on`::

        fold = Fold[State]()

        @fold.on
        def moved(state: State, event: HeroMoved) -> None: ...
    """

    def __init__(self) -> None:
        self.declared: dict[type, Handler] = {}
        self.found: dict[type, tuple[Handler, ...]] = {}
        """The cache of `handlers_of`. A loop over many events looks here first."""

    def on(self, handler: Callable[[State, E], None]) -> Callable[[State, E], None]:
        """Add a handler, and return it. Use this method as a decorator.

        The annotation of the handler's second parameter says which kind of event it handles, and may be a union. This
        raises a `DefinitionError` if that annotation is missing, or if the kind already has a handler.
        """
        hint = _second_annotation(handler)
        for kind in get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]:
            if not (isinstance(kind, type) and issubclass(kind, Event | Step)):
                raise DefinitionError(f"{handler.__name__}: expected a second parameter such as `event: HeroMoved`")
            if kind in self.declared:
                problem = f"{self.declared[kind].__name__} folds {kind.__name__} already, expected one handler"
                raise DefinitionError(f"{handler.__name__}: {problem}")
            self.declared[kind] = handler
        self.found.clear()
        return handler

    def handlers_of(self, kind: type) -> tuple[Handler, ...]:
        """Return the handlers for a kind of event, in the order of their definition.

        :meta private:
        """
        if kind not in self.found:
            fitting = [handler for declared, handler in self.declared.items() if issubclass(kind, declared)]
            self.found[kind] = tuple(dict.fromkeys(fitting))
        return self.found[kind]

    def apply(self, state: State, events: Iterable[Event]) -> None:
        """Apply each of the events to the state, in place."""
        found = self.found
        for event in events:
            kind = type(event)
            for handler in found[kind] if kind in found else self.handlers_of(kind):
                handler(state, event)


def _second_annotation(handler: Handler) -> object:
    """Resolve only this annotation, because the others may name types that exist only for a type checker."""
    parameters = list(signature(handler).parameters.values())
    annotations = {"event": parameters[1].annotation if len(parameters) > 1 else None}
    namespace = getattr(unwrap(handler), "__globals__", {})
    return get_type_hints(SimpleNamespace(__annotations__=annotations), namespace).get("event")
