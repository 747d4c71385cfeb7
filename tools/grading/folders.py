"""Finding the scenarios in folders, and the outputs that go with each.

A course keeps `in/NAME.in` beside `res/NAME.in.res`, the expected output, and writes a program's to `out/NAME.out`.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from fourheroes.core import InputError, Source
from fourheroes.tools.grading.cases import Assignment, Case

SCENARIO_ENDING = ".in"
SCENARIO_FOLDER, EXPECTED_FOLDER, OUTPUT_FOLDER = "in", "res", "out"
EXPECTED_ENDINGS = (".res", ".ref")
OUTPUT_ENDINGS = (".out", *EXPECTED_ENDINGS, ".feed.txt", ".feed", ".output")

OutputOf = Callable[[str], Path | None]
"""A function that returns the file of a program's output for a scenario."""


def find_cases(
    assignment: Assignment, paths: Iterable[str], on_note: Callable[[str], object], output_of: OutputOf | None = None
) -> list[Case]:
    """Read the files among `paths` and the scenarios under the folders among them, each with its expected output.

    In a folder, an invalid scenario is an error if its name ends in .in. Otherwise it is skipped, and `on_note` gets
    the reason, unless the file is named like an output. The file that `output_of` returns is the output under test,
    so it is never used as the expected output.
    """
    files_in = cache(_files_by_name)

    def case_of(path: str) -> Case:
        source = Source.read(path)
        judged = output_of and output_of(path)
        expected = [file for file in _expected_files(Path(path), files_in) if not (judged and file.samefile(judged))]
        case = Case(assignment, source, Source.read(expected[0]) if expected else None)
        if case.expected_file and _may_be_a_programs_output(expected[0], path) and case.file_departure:
            problem = "this differs from our result and may be a program's own output, so it is not the judge"
            on_note(f"{expected[0]}:{case.file_departure.line}: {problem}; if it should be, rename it to end in .res")
            return Case(assignment, source)
        return case

    cases = []
    for path in paths:
        if not os.path.isdir(path):
            cases.append(case_of(path))
            continue
        before = len(cases)
        for file in _possible_scenarios(path):
            try:
                cases.append(case_of(str(file)))
            except InputError as error:
                if file.name.lower().endswith(SCENARIO_ENDING) or str(error.file) != str(file):
                    raise
                on_note(f"skipped, as it is no scenario: {error}")
        if len(cases) == before:
            raise InputError("there is no scenario in this folder", path)
    return cases


def _may_be_a_programs_output(file: Path, scenario: str) -> bool:
    return file.suffix.lower() == ".out" and file.parent == Path(scenario).parent


def _possible_scenarios(folder: str) -> list[Path]:
    """Return a folder's files, without outputs. In a course's layout, skip the checker's own files outside `in`."""
    files = [file for file in files_under(folder) if not file.name.lower().endswith(OUTPUT_ENDINGS)]
    if any(file.parent.name.lower() == SCENARIO_FOLDER and file.suffix.lower() == SCENARIO_ENDING for file in files):
        return [file for file in files if file.suffix.lower() == SCENARIO_ENDING or _is_under_in(file, folder)]
    return files


def _is_under_in(file: Path, folder: str) -> bool:
    folders = [Path(folder).name, *file.parent.relative_to(folder).parts]
    return SCENARIO_FOLDER in map(str.lower, folders)


def _expected_files(scenario: Path, files_in: Callable[[Path], dict[str, Path]]) -> Iterator[Path]:
    """Yield the files that hold a scenario's expected output, the likeliest first. Letter case does not matter."""
    folder = scenario.parent
    above = folder.parent if folder.name not in ("", "..") else folder / ".."
    is_in_a_checker = Path(os.path.abspath(folder)).name.lower() in (SCENARIO_FOLDER, "input")
    beside = [files_in(above).get(name) for name in (EXPECTED_FOLDER, "ref")] if is_in_a_checker else []
    for place in filter(None, [*beside, folder]):
        for name in _names(scenario.name.lower(), (*EXPECTED_ENDINGS, ".out")):
            file = files_in(place).get(name)
            if file is not None and file.is_file():
                yield file


def _files_by_name(folder: Path) -> dict[str, Path]:
    try:
        return {path.name.lower(): path for path in sorted(folder.iterdir(), reverse=True)}
    except OSError:
        return {}


def _names(scenario: str, endings: Iterable[str]) -> list[str]:
    stem = scenario.removesuffix(Path(scenario).suffix).removesuffix(".scenario")
    return [start + ending for ending in endings for start in (stem, scenario)]


def files_under(folder: str) -> list[Path]:
    """Return the files in a folder and below it, with test2 before test10. Hidden ones are left out."""
    files, seen = [], set()
    for parent, subfolders, names in os.walk(folder, followlinks=True):
        is_new = os.path.realpath(parent) not in seen
        seen.add(os.path.realpath(parent))
        subfolders[:] = [name for name in subfolders if is_new and not name.startswith(".")]
        files += [Path(parent, name) for name in names if is_new and not name.startswith(".")]
    return sorted((file for file in files if file.is_file()), key=in_natural_order)


def in_natural_order(path: Path) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), str(path))


class Outputs:
    """A folder of outputs. That of `fight.in` is `fight.out`, `fight.in.out`, `fight.txt` or similar, ignoring case."""

    def __init__(self, folder: str, scenarios: str) -> None:
        self._scenarios = scenarios
        self._files = {file.relative_to(folder).as_posix().lower(): file for file in files_under(folder)}

    def of(self, scenario: str) -> Path | None:
        name = Path(scenario).relative_to(self._scenarios).as_posix().lower()
        names = [name]
        if name.startswith(f"{SCENARIO_FOLDER}/"):
            # The folder of scenarios is a course's whole checker.
            within = name.removeprefix(f"{SCENARIO_FOLDER}/")
            names = [f"{OUTPUT_FOLDER}/{within}", within, name]
        for each in names:
            for candidate in _names(each, (*OUTPUT_ENDINGS, ".txt", "")):
                file = self._files.get(candidate)
                if file is not None and not file.samefile(scenario):
                    return file
        return None
