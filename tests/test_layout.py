import ast
import re
import subprocess
import sys

import pytest

from fourheroes.tools.cli import COMMANDS
from tests.helpers import GAMES, ROOT

LAYERS = ["events", "projections", "core", "replays", "tools"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.py")]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_imports_only_from_those_above_it(layer):
    used = {name.split(".")[1] for path in sources(layer) for name in imports(path) if name.startswith("fourheroes.")}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


SUBFOLDERS = {
    "core/files": [],
    "core/definition": ["files"],
    "core/engine": ["files", "definition"],
    "core/bots": ["files", "definition", "engine", "workers"],
    "core/workers": ["extras"],
    "replays/sql": ["storage", "log", "log_set"],
    "replays/storage": ["log"],
    "replays/checks": ["storage", "log"],
    "replays/explain": ["storage", "log", "checks"],
    "projections/states": [],
    "projections/text": ["states"],
}
"""For each subfolder, the other parts of its own top-level folder that it may import."""

SHARED_BY_ALL_OF_CORE = ["dice", "errors", "failures"]


@pytest.mark.parametrize("subfolder", SUBFOLDERS)
def test_a_subfolder_imports_only_the_parts_that_it_builds_on(subfolder):
    layer, own = subfolder.split("/")
    names = [name.split(".") for path in sources(subfolder) for name in imports(path)]
    used = {parts[2] for parts in names if parts[:2] == ["fourheroes", layer]}
    assert names
    assert used <= {own, *SUBFOLDERS[subfolder], *SHARED_BY_ALL_OF_CORE}


def test_the_engine_imports_no_bot_directly_or_through_another_module():
    reached, waiting = set(), sources("core/engine")
    while waiting:
        path = waiting.pop()
        reached.add(path.relative_to(ROOT).as_posix())
        modules = {name.rpartition(".")[0] for name in imports(path) if name.startswith("fourheroes.")}
        places = [ROOT.joinpath(*module.split(".")[1:]) for module in modules]
        files = [place / "__init__.py" if place.is_dir() else place.with_suffix(".py") for place in places]
        waiting += [file for file in files if file.relative_to(ROOT).as_posix() not in reached]
    assert "core/definition/seats.py" in reached
    assert [path for path in reached if "bots" in path] == []


def test_each_command_has_a_file_of_its_name():
    assert {path.stem for path in sources("tools/cli/commands")} == {*COMMANDS, "__init__"}


def test_the_engine_the_replay_tools_and_the_kit_import_no_game_and_no_game_imports_another():
    for path in sources(
        "events", "projections", "core", "replays", "tools/testing", "tools/simulation", "tools/viewer"
    ):
        own = set(path.relative_to(ROOT).with_suffix("").parts) & set(GAMES)
        named = {part for name in imports(path) for part in name.split(".")} & set(GAMES)
        assert named <= own, path


def test_rules_and_folds_touch_no_file_clock_or_terminal():
    for path in sources(*(f"{layer}/games/{game}" for layer in ("core", "projections") for game in GAMES)):
        assert not {name.split(".")[0] for name in imports(path)} & {"os", "time", "random", "pathlib", "datetime"}
        assert not re.search(r"\b(open|print|input)\(", path.read_text(encoding="utf-8")), path


def test_a_run_loads_only_its_own_game_and_no_screen_library():
    code = (
        "import sys; from fourheroes.tools import main; main(['run', 'skirmish']); print(*sys.modules, file=sys.stderr)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stderr.split()
    assert {part for name in loaded for part in name.split(".")} & {*GAMES, "rich", "textual"} == {"skirmish"}
