"""What each release promised still works: the examples of its docs, with its own example games."""

import re
from pathlib import Path

import pytest

from tests.examples import run_examples
from tests.helpers import apart

HERE = Path(__file__).parent
GAMES = {"0.1.0": ["pig"], "0.2.0": ["pig", "tictactoe", "kuhn"]}


OUTPUT_OF_RANDOM_GRADING = re.compile(r"```output\nScenario  Heroes  Rounds  Angels  Result\nrandom .*?```", re.DOTALL)
"""As the changelog says, a seed gives `grade` other scenarios than in 0.2.0. The command must still run and exit 1."""


def pages_of(release):
    examples = (HERE / release / "examples.txt").read_text(encoding="utf-8")
    _, *sections = OUTPUT_OF_RANDOM_GRADING.sub("", examples).split("\n## ")
    return dict(section.split("\n", 1) for section in sections)


@pytest.mark.parametrize(("release", "page"), [(release, page) for release in GAMES for page in pages_of(release)])
def test_the_released_examples_run_unchanged(release, page):
    run_examples(pages_of(release)[page], PYTHONPATH=str(HERE / release))


@pytest.mark.parametrize(("release", "game"), [(release, game) for release in GAMES for game in GAMES[release]])
def test_a_released_game_is_the_one_that_runs_and_keeps_the_contract(release, game):
    folder = str(HERE / release)
    program = f"import fourheroes_{game} as game\nassert game.__file__.startswith({folder!r})\n"
    run_examples(f"```python\n{program}```", PYTHONPATH=folder)
    result = apart("check", game, "--examples", 10, "--seed", 1, PYTHONPATH=folder)
    assert result.code == 0, result


@pytest.mark.parametrize("release", GAMES)
def test_a_released_log_of_pig_verifies_with_each_released_pig(release):
    result = apart("verify", HERE.parent / "replays" / "format_1" / "pig.jsonl", PYTHONPATH=str(HERE / release))
    assert "ok, pig" in result.out
