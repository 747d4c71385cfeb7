"""Behaviours: the small named rules of a game, such as an ability or a card's effect, to which a variant can add.

Rule numbers refer to a behaviour by its name, so a log holds only that name, and never code or the place of code.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from inspect import isgeneratorfunction
from string import Formatter
from types import SimpleNamespace
from typing import Any, NamedTuple, Self, TypeVar

import attrs

from fourheroes.core.definition.rules import Flow, accepts
from fourheroes.events import DefinitionError, Opening
from fourheroes.events.errors import FieldError, brief

Rule = TypeVar("Rule", bound=Callable[[Any], Flow])

Words = str | Callable[[Any], str]
"""What a behaviour does, for a player: a template with figures in braces, or a function of an object that has them."""


class Behaviour(NamedTuple):
    """One named rule of a game with its description, such as an ability. `Behaviours.find` returns it.

    Fields:
        kind: The game's word for this sort of rule, such as "ability".
        name: The name of the function, in lower case. Rule numbers and logs refer to the behaviour by this name.
        rule: The function, which takes one argument and yields events.
        words: The description for players, as it was given to `behaviour`.
        traits: Anything else that the game needs to know about the rule, such as when it applies.
    """

    kind: str
    name: str
    rule: Callable[[Any], Flow]
    words: Words
    traits: Mapping[str, Any]


def behaviour(kind: str, words: Words, figures: Collection[str] = (), **traits: Any) -> Callable[[Rule], Rule]:
    """Return a decorator that marks a generator function as a behaviour, which is named after the function.

    The decorator registers nothing: you pass the marked function to `Behaviours` or to `Game.variant`. A game usually
    wraps this function in a decorator of its own, such as arena's `ability`.

    `kind` is the game's word for this sort of rule. `words` describes the rule to players. It is a template that may
    have the names from `figures` in braces, or a function that takes an object with those attributes. Further keywords
    become the `traits` of the `Behaviour`.

    A `DefinitionError` is raised if the template uses another name, or if the function is not a generator with one
    parameter.
    """
    if isgeneratorfunction(words) or not (isinstance(words, str) or callable(words)):
        raise DefinitionError(f'@{kind} needs words for the help, as in @{kind}("...")')
    if isinstance(words, str):
        for _, name, _, _ in Formatter().parse(words):
            if name is not None and name not in figures:
                raise DefinitionError(f"the words have {{{name}}}, expected one of: {', '.join(figures) or 'none'}")

    def mark(rule: Rule) -> Rule:
        if not isgeneratorfunction(rule) or not accepts(rule, 1):
            raise DefinitionError(
                f"{rule.__name__} is no {kind}, expected a function of one argument that yields events"
            )
        vars(rule)["behaviour"] = Behaviour(kind, rule.__name__.lower(), rule, words, traits)
        return rule

    return mark


class UnknownBehaviour(FieldError):
    """An error for rule numbers or a file that name a behaviour which the game does not have."""

    kind = name = ""


@attrs.frozen(repr=False)
class Behaviours:
    """The collection of all the behaviours of one game or variant.

    The game keeps this object in its state, where the rules and the bots can find it. Iterating over it gives each
    `Behaviour`.

    Fields:
        rules: The functions that the game's decorators have marked.
        check_numbers: A function `check_numbers(behaviours, numbers)` that calls `find` for each behaviour that the
            rule numbers name, so that an unknown name is reported before the match starts.
        check_opening: A function `check_opening(behaviours, opening)` that does the same for the other inputs, such as
            a deck.
    """

    rules: tuple[Callable[[Any], Flow], ...] = attrs.field(default=(), repr=False)
    check_numbers: Callable[["Behaviours", Any], object] | None = attrs.field(default=None, repr=False)
    check_opening: Callable[["Behaviours", Any], object] | None = attrs.field(default=None, repr=False)
    _by_name: dict[tuple[str, str], Behaviour] = attrs.field(init=False, factory=dict, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        for rule in self.rules:
            marked = getattr(rule, "behaviour", None)
            if not isinstance(marked, Behaviour):
                raise DefinitionError(f"{brief(rule)} is no behaviour, expected a function with its game's decorator")
            # A log names only the behaviour. If two had one name, a log of the one would look forged to the other.
            if self._by_name.setdefault((marked.kind, marked.name), marked) is not marked:
                raise DefinitionError(f"the {marked.kind} {marked.name} exists already, expected a new name")

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle finds the rules by their names. It could not store their words, which may be lambdas.
        return Behaviours, (self.rules, self.check_numbers, self.check_opening)

    def __iter__(self) -> Iterator[Behaviour]:
        return iter(self._by_name.values())

    def __repr__(self) -> str:
        return f"<Behaviours {', '.join(each.name for each in self)}>"

    def with_more(self, *rules: Callable[[Any], Flow]) -> "Behaviours":
        more, kinds = attrs.evolve(self, rules=(*self.rules, *rules)), {each.kind: None for each in self}
        for each in more:
            if each.kind not in kinds:
                expected = f"only this game's kinds: {', '.join(kinds)}" if kinds else "none, as this game has none"
                raise DefinitionError(f"{each.name} is a behaviour of the kind {each.kind}, expected {expected}")
        return more

    def names(self, kind: str) -> list[str]:
        """Return the names of all the behaviours of one kind."""
        return [each.name for each in self if each.kind == kind]

    def find(self, kind: str, name: str, *path: str | int) -> Behaviour:
        """Return the `Behaviour` of this kind and name. The name may be in any letter case.

        If there is none, this raises a `FieldError`. `path` is for that error: it gives the keys that lead to the name
        in the user's file.
        """
        if found := self._by_name.get((kind, name)) or self._by_name.get((kind, name.lower())):
            return found
        expected = f"one of {', '.join(self.names(kind))}, or one from a game file"
        error = UnknownBehaviour(*path, problem=f"is {brief(name)}, expected {expected}")
        error.kind, error.name = kind, name
        raise error

    def describe(self, kind: str, name: str, /, **figures: object) -> str:
        """Return the description of a behaviour for players, with the `figures` filled in.

        An unknown name gives a general sentence and no error, because the log of a variant can be viewed without the
        code of that variant.
        """
        found = self._by_name.get((kind, name.lower()))
        if found is None:
            return f"Has the {kind} {name}, from a game file."
        return (
            found.words.format(**figures) if isinstance(found.words, str) else found.words(SimpleNamespace(**figures))
        )

    def check(self, opening: Opening) -> None:
        """Raise UnknownBehaviour if a match needs a behaviour that is not here.

        :meta private:
        """
        self.check_rule_numbers(opening.numbers)
        if self.check_opening is not None:
            self.check_opening(self, opening)

    def check_rule_numbers(self, numbers: object) -> None:
        if self.check_numbers is not None:
            self.check_numbers(self, numbers)


NO_BEHAVIOURS = Behaviours()
