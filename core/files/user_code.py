"""Running a Python file that the user has named. A name that comes from a log never gets here."""

import sys
from hashlib import sha256
from types import ModuleType
from typing import Any, Self

import attrs

from fourheroes.core.errors import InputError
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.core.files.sources import DATA_FILES, Source


@attrs.frozen
class NameInFile:
    """What `FILE.py:NAME` names. It holds the file's text, so it can be sent to a machine that lacks the file."""

    source: Source
    name: str

    @classmethod
    def read(cls, text: str, what: str) -> Self:
        """Read the file of a text like `FILE.py:NAME`. `what` is the word for the thing, for an error message."""
        path, _, name = text.rpartition(":")
        if not path or not name.strip().isidentifier():
            raise InputError(f"this names no {what}, expected FILE.py:{what}", text)
        return cls(Source.read(path.strip()), name.strip())

    def load(self) -> Any:
        """Return the thing, or None if the file does not define it. A process runs each file only once."""
        return getattr(run_file_once(self.source), self.name, None)


_modules: dict[Source, ModuleType] = {}


def run_file_once(source: Source, data_files: dict[str, Source] | None = None) -> ModuleType:
    """Return a file's module. `data_files` stand in for the files beside it, on a machine that does not have them."""
    if source not in _modules:
        # The name is the same in every process, so that they can exchange instances of the file's classes.
        name = f"fourheroes_file_{sha256(ascii(source).encode()).hexdigest()[:12]}"
        _modules[source] = run_file(source, name, data_files)
    return _modules[source]


def run_file(source: Source, module_name: str, data_files: dict[str, Source] | None = None) -> ModuleType:
    # The module is registered, because dataclasses and attrs look a class's module up.
    module = sys.modules[module_name] = ModuleType(module_name)
    module.__file__, module.__package__ = source.name, module_name
    setattr(module, DATA_FILES, dict(data_files or {}))
    try:
        code = compile(source.text, source.name, "exec")
    except SyntaxError as error:
        raise source.error(error.lineno or 1, f"{type(error).__name__}: {error.msg}") from None
    try:
        exec(code, vars(module))
    except FAILURES as error:
        raise code_error(error, "while loading it") from error
    return module
