"""A fold, as a table from each kind of event to the function that applies it."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, get_args, get_type_hints

from typing_extensions import TypeVar

from fourheroes.events import DefinitionError, Event

State = TypeVar("State", default=Any)
E = TypeVar("E", bound=Event)


class Fold(Generic[State]):
    """Says how each event changes the state. An entry only copies an event's results into the state.

    An event with no entry changes nothing.

        fold = Fold[State]()

        @fold.on
        def moved(state: State, event: HeroMoved) -> None: ...
    """

    def __init__(self) -> None:
        self.entries: dict[type[Event], Callable[[State, Any], None]] = {}

    def on(self, entry: Callable[[State, E], None]) -> Callable[[State, E], None]:
        """Enter a function for the kind of event that its parameter `event` is annotated with. That may be a union."""
        hint = get_type_hints(entry).get("event")
        for kind in get_args(hint) or [hint]:
            if not (isinstance(kind, type) and issubclass(kind, Event)):
                raise DefinitionError(f"{entry.__name__}: expected a parameter such as `event: HeroMoved`")
            if kind in self.entries:
                earlier = self.entries[kind].__name__
                raise DefinitionError(f"{entry.__name__}: {earlier} folds {kind.__name__} already, expected one entry")
            self.entries[kind] = entry
        return entry

    def apply(self, state: State, events: Iterable[Event]) -> None:
        """Change the state by each of the events."""
        entry_for = self.entries.get
        for event in events:
            if entry := entry_for(type(event)):
                entry(state, event)
