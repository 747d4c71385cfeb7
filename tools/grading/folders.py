"""Finding the scenarios in folders, and the output that goes with each."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from fourheroes.core import InputError, Source
from fourheroes.tools.grading.cases import Case, Setting

SCENARIO_ENDING = ".in"
OUTPUT_ENDINGS = (".out", ".ref", ".feed.txt", ".feed", ".output", ".txt")


def find_scenarios(setting: Setting, paths: Iterable[str], on_skip: Callable[[str], object]) -> list[Source]:
    """Read the files that are named, and the scenarios under the folders that are.

    In a folder, a file that is no scenario is an error if its name ends in .in. Otherwise `on_skip` is told why,
    unless the name is that of an output.
    """
    sources = []
    for path in paths:
        if not os.path.isdir(path):
            sources.append(_scenario(setting, path))
            continue
        before = len(sources)
        for file in files_under(path):
            name = file.name.lower()
            if name.endswith(OUTPUT_ENDINGS[:-1]):
                continue
            try:
                sources.append(_scenario(setting, str(file)))
            except InputError as error:
                if name.endswith(SCENARIO_ENDING):
                    raise
                on_skip(f"skipped, as it is no scenario: {error}")
        if len(sources) == before:
            raise InputError("there is no scenario in this folder", path)
    return sources


def _scenario(setting: Setting, path: str) -> Source:
    source = Source.read(path)
    Case(setting, source)
    return source


def files_under(folder: str) -> list[Path]:
    """Return the files in a folder and below it, with test2 before test10. Hidden ones are left out."""
    files, seen = [], set()
    for parent, subfolders, names in os.walk(folder, followlinks=True):
        is_new = os.path.realpath(parent) not in seen
        seen.add(os.path.realpath(parent))
        subfolders[:] = [name for name in subfolders if is_new and not name.startswith(".")]
        files += [Path(parent, name) for name in names if is_new and not name.startswith(".")]
    files = [file for file in files if file.is_file()]
    return sorted(files, key=lambda file: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), str(file)))


class Outputs:
    """A folder of outputs. That of `fight.in` is `fight.out`, `fight.in.out`, `fight.txt` or the like, in any case."""

    def __init__(self, folder: str, scenarios: str) -> None:
        self._scenarios = scenarios
        self._files = {str(file.relative_to(folder)).lower(): file for file in files_under(folder)}

    def of(self, scenario: str) -> Path | None:
        name = str(Path(scenario).relative_to(self._scenarios)).lower()
        stem = name.removesuffix(Path(name).suffix).removesuffix(".scenario")
        candidates = [start + ending for ending in OUTPUT_ENDINGS for start in (stem, name)] + [name, stem]
        for candidate in candidates:
            file = self._files.get(candidate)
            if file is not None and not file.samefile(scenario):
                return file
        return None
