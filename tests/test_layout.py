import ast
import re
import subprocess
import sys

import pytest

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
