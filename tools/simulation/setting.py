"""What the matches of a study or a tournament have in common, in a form that can be sent to other machines."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from fourheroes.core import AnyGame, InputError, Match, Plan, Request, Source
from fourheroes.core.bots.players import Player, Players, check_players, default_players, own_bots_of, refuse_people
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.core.setup import File, are_built_in, as_source, make_request, setup_dice
from fourheroes.events import Event, Value
from fourheroes.events.codec import encode
from fourheroes.tools.repeating import command_line

Sum = TypeVar("Sum")

SEEDS_TO_ASSUME_DETERMINISM = 30
"""If this many seeds all give the same events, the match is assumed to be deterministic."""


class Batch(NamedTuple, Generic[Sum]):
    """The result of playing a range of seeds."""

    totals: Sum
    logs: dict[str, bytes]


@attrs.frozen
class Setting:
    """The inputs of the matches. It holds the text of files and bots, so a worker needs no shared disk."""

    game: AnyGame
    rules_version: int
    """An installed game reaches a worker as its name, so the worker may find another version under it."""

    seed: str
    sources: Sequence[Source]
    options: Mapping[str, Any]
    numbers: Value
    rules_file: str | None
    players: Sequence[Player]
    move_time: float | None = None
    """This is only for the commands that repeat a match. Each bot holds its own time."""

    first_opening: bytes = b""
    """The hash of the first seed's opening. A worker that gets another hash has other built-in files or code."""

    @classmethod
    def of(
        cls,
        game: AnyGame,
        seed: str,
        sources: Sequence[Source] = (),
        players: Players | None = None,
        rules: File | None = None,
        move_time: float | None = None,
        **options: Any,
    ) -> "Setting":
        """Check all the inputs. An option that is not given has its default for studies."""
        rules = None if rules is None else as_source(rules)
        options |= {each.name: each.in_study for each in game.inputs.options if options.get(each.name) is None}
        seated = check_players(game, default_players(game, attended=False) if players is None else players)
        refuse_people([player.label for player in seated])
        numbers = make_request(game, sources, seed, seated, rules, **options).numbers
        setting = cls(
            game, game.rules.version, seed, sources, options, numbers, rules and rules.name, seated, move_time
        )
        return attrs.evolve(setting, first_opening=fingerprint([setting.plan(setting.request(), 0).opening]))

    def seed_of(self, number: int | str) -> str:
        return f"{self.seed}-{number}"

    def request(self) -> Request:
        request = make_request(self.game, self.sources, self.seed, self.players, **self.options)
        return request._replace(numbers=self.numbers)

    def checked_request(self) -> Request:
        """Return the request. Raise if this machine would play it differently from the one that made the setting."""
        version = self.game.rules.version
        if version != self.rules_version:
            problem = f"a worker has rules {version} of {self.game.name}, expected {self.rules_version}"
            raise InputError(f"{problem}; install the same {self.game.name} on every machine")
        request = self.request()
        if fingerprint([self.plan(request, 0).opening]) != self.first_opening:
            problem = f"a worker sets up {self.game.name} differently, as with another built-in deck or board"
            raise InputError(f"{problem}; install the same {self.game.name} on every machine")
        return request

    def plan(self, request: Request, number: int) -> Plan:
        return self.game.plan(request._replace(dice=setup_dice(self.seed_of(number))))

    def start(self, request: Request, number: int, players: Sequence[Player]) -> Match:
        plan = self.plan(request._replace(players=tuple(player.label for player in players)), number)
        return Match.start(self.game, plan._replace(own_bots=own_bots_of(players)), self.seed_of(number))

    @contextmanager
    def describing_failures(self, number: int) -> Iterator[None]:
        """Turn an exception into a CodeError here, as its traceback would not reach the process that reports it."""
        try:
            yield
        except InputError:
            raise
        except FAILURES as error:
            raise code_error(error, f"in the match with the seed {self.seed_of(number)}") from error

    def command(self, name: str, players: Sequence[Player], **more: object) -> str:
        """Build a command line with these inputs."""
        choices = {"players": [player.as_typed for player in players], "rules": self.rules_file, **self.options}
        choices["move_time"] = self.move_time
        files = [] if are_built_in(self.game, self.sources) else [source.name for source in self.sources]
        return command_line([name, self.game.as_typed, *files], {**more, **choices})

    def run_command(self, number: int | str, players: Sequence[Player]) -> str:
        return self.command("run", players, seed=self.seed_of(number))

    def log_name(self, number: int, suffix: str = "") -> str:
        return f"{self.game.name}-{self.seed_of(number)}{suffix}.jsonl"

    def is_log_name(self, name: str, suffix: str) -> bool:
        """Tell whether a file is named like a log of this game and seed. `suffix` is a regular expression."""
        return re.fullmatch(rf"{re.escape(f'{self.game.name}-{self.seed}')}-[0-9]+{suffix}\.jsonl", name) is not None

    def inputs_in_words(self) -> list[tuple[str, str]]:
        """Return the files and the options, as names and values for a report."""
        facts = [("Files", ", ".join(source.name for source in self.sources))] if self.sources else []
        if given := command_line([], self.options).removeprefix("fourheroes").strip():
            facts.append(("Options", given))
        return facts


def check_match_count(matches: int) -> int:
    if type(matches) is not int or matches < 1:
        raise InputError(f"matches is {matches!r}, expected a whole number, 1 or more")
    return matches


def fingerprint(events: Iterable[Event]) -> bytes:
    return sha256(b"\n".join(encode(list(events)))).digest()


@attrs.define
class Variety:
    """A record of whether different seeds have given different events so far."""

    _fingerprints: set[bytes] = attrs.Factory(set)

    @property
    def is_found(self) -> bool:
        return len(self._fingerprints) > 1

    def note(self, events: Sequence[Event]) -> None:
        if not self.is_found:
            self._fingerprints.add(fingerprint(events))

    def add(self, other: "Variety") -> None:
        if not self.is_found:
            self._fingerprints |= other._fingerprints
