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
        found: dict[Path, Source] = {}
        while waiting:
            for name in _imported_names(waiting.pop()):
                for path in _files_of(folder, name):
                    if path not in found:
                        found[path] = Source.read(path)
                        waiting.append(found[path])
        return cls(str(folder), tuple(found.values()))

    def install(self) -> None:
        """Let this process import them. Other imports from the folder work too, on a machine that has that folder."""
        sys.path.insert(0, self.folder)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        place, known = Path(self.folder, *name.split(".")), {file.name for file in self.files}
        if str(package := place / "__init__.py") in known:
            return spec_from_file_location(name, package, loader=self, submodule_search_locations=[str(place)])
        if str(module := place.with_suffix(".py")) in known:
            return spec_from_file_location(name, module, loader=self)
        if not any(Path(file).is_relative_to(place) for file in known):
            return None
        # This is a folder without `__init__.py`.
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(place)]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        file = next(file for file in self.files if file.name == module.__file__)
        exec(compile(file.text, file.name, "exec"), vars(module))


def _imported_names(source: Source) -> Iterator[str]:
    """Yield each name that a file imports and that may be a module, also from inside its functions."""
    try:
        tree = ast.parse(source.text)
    except (SyntaxError, ValueError):
        # The fault is reported when the file is run.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _files_of(folder: Path, name: str) -> list[Path]:
    """Return the file of a dotted name's module, or all the files of its package."""
    for part in name.split("."):
        folder /= part
        if (folder / "__init__.py").is_file():
            paths = sorted(folder.rglob("*.py"))
            if len(paths) > MOST_FILES:
                raise InputError(f"this package has over {MOST_FILES:,} files; install it, and move it away", folder)
            return paths
        if (module := folder.with_name(f"{part}.py")).is_file():
            return [module]
    return []
