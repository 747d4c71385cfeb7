"""Users' text files: the one place where bytes become text."""

import os
import re
import sys
from collections.abc import Iterator
from math import inf
from pathlib import Path
from pkgutil import get_data
from typing import NamedTuple

from fourheroes.core.errors import InputError

LARGEST_FILE = 64 * 2**20

DATA_FILES = "__data_files__"
"""The attribute of a user's module that holds the files which have been read from beside it."""

_FILLED_LINE = re.compile(r"\S[^\n]*")


class Source(NamedTuple):
    """The text of an input file, together with its name.

    Where a function takes the path of an input file, you can pass `Source(name, text)`, and need no file on disk.

    Fields:
        name: The name that error messages use for the file.
        text: The contents of the file.
    """

    name: str
    text: str

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Source":
        """Read a text file in UTF-8, UTF-16 or Windows-1252.

        This raises an `InputError` if the file cannot be opened, is not text, or is larger than 64 MiB.
        """
        try:
            with open(path, "rb") as file:
                data = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise unreadable(path, error, "a text file") from None
        if len(data) > LARGEST_FILE:
            raise InputError(f"the file is too large, expected at most {LARGEST_FILE >> 20} MiB", path, 1)
        from charset_normalizer import from_bytes

        encodings = ["utf_8", "utf_16", "cp1252"]
        # Any finite threshold would refuse some text as too messy, such as one of mostly accented letters.
        readings = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
        # `best()` would read UTF-8 "Épée" as Windows-1252. Prefer UTF-8, as bytes are rarely valid UTF-8 by accident.
        best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
        if best is None or "\0" in (text := str(best)):
            raise InputError("this is a binary file, expected text in UTF-8, UTF-16 or Windows-1252", path, 1)
        return cls(str(path), text)

    @classmethod
    def packaged(cls, package: str, name: str) -> "Source":
        """Read a data file that is installed with a package, or that is in the same folder as a game file.

        `package` is the name of the package, or the `__name__` of the game file. A missing file raises an `InputError`.
        """
        beside_a_game_file = getattr(sys.modules.get(package), DATA_FILES, None)
        if beside_a_game_file is not None:
            if name not in beside_a_game_file:
                beside_a_game_file[name] = cls.read(Path(str(sys.modules[package].__file__)).with_name(name))
            source: Source = beside_a_game_file[name]
            return source
        try:
            data = get_data(package, name)
        except OSError:
            advice = "list it as package data in pyproject.toml, and install the package again"
            raise InputError(f"the package {package} was installed without this file; {advice}", name) from None
        if data is None:
            raise InputError(f"the package {package} cannot hold data files", name)
        return cls(name, data.decode("utf-8-sig").replace("\r\n", "\n"))

    def unix_text(self) -> str:
        """Return the text with every line ending converted to a line feed."""
        return self.text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, comment: str = "") -> Iterator[tuple[int, str]]:
        """Yield the number and the stripped text of each line that is not blank. Lines count from 1.

        If you give `comment`, such as "#", that string and the rest of its line are removed first.
        """
        text = self.unix_text()
        number, counted_to = 1, 0
        for found in _FILLED_LINE.finditer(text):
            number += text.count("\n", counted_to, found.start())
            counted_to = found.end()
            line = found[0].partition(comment)[0] if comment else found[0]
            if line := line.strip():
                yield number, line

    def error(self, line: int, problem: str) -> InputError:
        """Return an `InputError` about a line of this file, for you to raise."""
        return InputError(problem, self.name, line)


def unreadable(path: object, error: OSError, expected: str) -> InputError:
    """Say why a file could not be opened."""
    reason = "this is a folder" if isinstance(error, IsADirectoryError) else str(error.strerror).lower()
    return InputError(f"{reason}, expected {expected}", path, 1)
