"""Turning an exception in a game, a bot or an invariant into an error that points at the responsible line."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from inspect import isgenerator, unwrap
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple

from fourheroes.core.errors import CodeError
from fourheroes.events.errors import OutOfBounds
from fourheroes.projections.text.phrases import BadPhrase

FAILURES = (Exception, SystemExit)
"""What to catch around a user's code. A call of `sys.exit` there must not end a check as if it had passed."""

_LIBRARIES = {"attr", "blinker", "cattrs", "click", "distributed", "duckdb", "hypothesis", "jinja2", "rich", "textual"}
"""The libraries that fourheroes calls, or that call it. Their frames are never the place of a user's fault."""


class Place(NamedTuple):
    """A location in source code."""

    file: str
    line: int | None
    function: str
    package: str

    @property
    def is_users(self) -> bool:
        return self.package != "fourheroes"


def place_among(frames: Iterable[tuple[FrameType, int]]) -> Place | None:
    """Return the innermost frame of the user's package or, if no code of a user's is among them, of fourheroes."""
    places = []
    for frame, line in frames:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        is_generated = frame.f_code.co_filename.startswith("<attrs")
        if not is_generated and package not in sys.stdlib_module_names and not _is_library(package):
            places.append(Place(_file_of(frame.f_code, frame.f_globals), line, frame.f_code.co_name, package))
    users = [place for place in places if place.is_users]
    if users:
        # Frames of any other package are those of a library that the user's code has called.
        return [place for place in users if place.package == users[0].package][-1]
    return places[-1] if places else None


def place_of_yield(flow: object) -> Place | None:
    """Return where a generator is paused, following each `yield from`."""
    frames = []
    while isgenerator(flow) and flow.gi_frame is not None:
        frames.append((flow.gi_frame, flow.gi_frame.f_lineno))
        flow = flow.gi_yieldfrom
    return place_among(frames)


def _file_of(code: CodeType, global_names: dict[str, Any]) -> str:
    # A function that cloudpickle has sent to a worker has lost the name of its file, but its globals have it.
    is_sent = code.co_filename == "<dynamic-code>"
    return str(global_names.get("__file__", code.co_filename)) if is_sent else code.co_filename


def _is_library(package: str) -> bool:
    # Hypothesis generates modules for the functions that it wraps.
    return package in _LIBRARIES or package.startswith("hypothesis_temporary")


def place_of_function(function: Callable[..., object]) -> Place | None:
    """Return where a function, or the function behind a partial or a callable object, is defined."""
    function = unwrap(function)
    if isinstance(place := getattr(function, "place_in_errors", None), Place):
        return place
    while isinstance(function, partial):
        function = unwrap(function.func)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    if code is None:
        return None
    file = _file_of(code, getattr(function, "__globals__", {}))
    return Place(file, code.co_firstlineno, code.co_name, str(function.__module__).partition(".")[0])


def stand_for(function: Any, users_function: Callable[..., object], name: str) -> None:
    """Make errors about a function of ours, which only passes calls on to a user's code, point at that code."""
    place = place_of_function(users_function)
    function.place_in_errors = place and place._replace(function=name)


def name_of(function: Callable[..., object]) -> str:
    if hasattr(function, "__name__"):
        return function.__name__
    if isinstance(function, partial):
        return name_of(function.func)
    return type(function).__name__


class ContractViolation(Exception):
    """An error for a user's function that broke its contract without raising. The message follows its name."""

    def __init__(self, problem: str, function: Callable[..., object] | None = None, place: Place | None = None) -> None:
        super().__init__(problem)
        self.place = place or (None if function is None else place_of_function(function))
        if self.place is not None:
            # A match turns this error into a full message. The note is for callers that get it raw, as in a search.
            self.add_note(f"That is {self.place.function}, at {self.place.file}:{self.place.line}.")


def code_error(error: BaseException, when: str, place: Place | None = None) -> CodeError:
    """Turn an exception into a CodeError, by default at the line that raised it. `when` is like "in step 3 of pig"."""
    if isinstance(error, ContractViolation):
        place = error.place or place
    place = place or place_among(walk_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename and (place is None or not place.is_users):
        # A module that does not compile has no frame in the traceback.
        return CodeError(f"{type(error).__name__}: {error.msg} ({when})", error.filename, error.lineno)
    function = "the file's top level" if place is None or place.function == "<module>" else place.function
    if isinstance(error, ContractViolation):
        problem = f"{function} {error} ({when})"
    else:
        problem = f"{_in_words(error)} (in {function}, {when})"
    if place is not None and place.is_users:
        return CodeError(problem, place.file, place.line)
    if isinstance(error, BadPhrase):
        return CodeError(f"the phrase {error} ({when})")
    if isinstance(error, OutOfBounds):
        failure = CodeError(f"these rule numbers give a figure that is out of bounds: {_in_words(error)} ({when})")
    else:
        failure = CodeError(f"internal error: {problem}")
        failure.is_internal = True
    failure.in_users_code = False
    return failure


def _in_words(error: BaseException) -> str:
    if isinstance(error, OutOfBounds):
        return str(error.inside(error.owner) if error.owner else error)
    if isinstance(error, SystemExit):
        return "sys.exit() is called"
    return f"{type(error).__name__}: {error}".removesuffix(": ")
