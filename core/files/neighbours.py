"""The Python files that a user's file imports from its own folder. As texts, they can be sent to another machine."""

import ast
import sys
from collections.abc import Iterator, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Self

import attrs

from fourheroes.core.errors import InputError
from fourheroes.core.files.sources import Source

MOST_FILES = 2_000


@attrs.frozen
class Neighbours(MetaPathFinder, Loader):
    """The modules and packages beside a file that it imports, directly or not, and an importer for them."""

    folder: str
    files: tuple[Source, ...]
    """Each has its absolute path as its name."""

    @classmethod
    def of(cls, source: Source) -> Self:
        folder, waiting = Path(source.name).resolve().parent, [source]
        found: dict[str, list[Source]] = {}
        while waiting:
            for name in _imported_names(waiting.pop()):
                if name not in found:
                    found[name] = _files_of(folder, name)
                    waiting += found[name]
        return cls(str(folder), tuple(file for files in found.values() for file in files))

    def install(self) -> None:
        """Let this process import them. Other imports from the folder work too, on a machine that has that folder."""
        sys.path.insert(0, self.folder)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        place, known = Path(self.folder, *name.split(".")), {file.name for file in self.files}
        if str(package := place / "__init__.py") in known:
            return spec_from_file_location(name, package, loader=self, submodule_search_locations=[str(place)])
        module = place.with_suffix(".py")
        return spec_from_file_location(name, module, loader=self) if str(module) in known else None

    def exec_module(self, module: ModuleType) -> None:
        file = next(file for file in self.files if file.name == module.__file__)
        exec(compile(file.text, file.name, "exec"), vars(module))


def _imported_names(source: Source) -> Iterator[str]:
    """Yield the first part of each name that a file imports, also inside its functions."""
    try:
        tree = ast.parse(source.text)
    except (SyntaxError, ValueError):
        # The fault is reported when the file is run.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _files_of(folder: Path, name: str) -> list[Source]:
    if not (folder / name / "__init__.py").is_file():
        return [Source.read(folder / f"{name}.py")] if (folder / f"{name}.py").is_file() else []
    paths = sorted((folder / name).rglob("*.py"))
    if len(paths) > MOST_FILES:
        raise InputError(f"this package has over {MOST_FILES:,} files; install it, and move it away", folder / name)
    return [Source.read(path) for path in paths]
