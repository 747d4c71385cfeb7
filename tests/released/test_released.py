"""What each release promised still works: the examples of its docs, with its own example games."""

import re
from hashlib import sha256
from pathlib import Path

import pytest

from tests.examples import run_examples
from tests.helpers import apart, ok, read

HERE = Path(__file__).parent
GAMES = {"0.1.0": ["pig"], "0.2.0": ["pig", "tictactoe", "kuhn"]}


OUTPUT_OF_RANDOM_GRADING = re.compile(r"```output\nScenario  Heroes  Rounds  Angels  Result\nrandom .*?```", re.DOTALL)
"""As the changelog says, a seed gives `grade` other scenarios than in 0.2.0. The command must still run and exit 1."""

REWORDED = "Dracula gives Wizard 10 -20 HP, leaving 380", "Dracula takes 20 HP from Wizard 10, leaving 380 HP"
"""The narration is no fixed format. The examples show this one sentence that has changed."""


def pages_of(release):
    examples = (HERE / release / "examples.txt").read_text(encoding="utf-8")
    _, *sections = OUTPUT_OF_RANDOM_GRADING.sub("", examples.replace(*REWORDED)).split("\n## ")
    return dict(section.split("\n", 1) for section in sections)


@pytest.mark.slow(sample="README.md")
@pytest.mark.parametrize(("release", "page"), [(release, page) for release in GAMES for page in pages_of(release)])
def test_the_released_examples_run_unchanged(release, page):
    run_examples(pages_of(release)[page], PYTHONPATH=str(HERE / release))


@pytest.mark.slow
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


HASHES_OF_RELEASED_LOGS = {
    "arena": "d9de6cdf920e69af67112a229dfef5068c1a3279eb9d53da0e64e4341326abfc",
    "nations": "5d156a7554cff51b895309e6cba75c9c3ca48fb7430cd1e75bbc744d320d9dde",
    "skirmish": "e454d748cc48caa740d58f2dd3ad0aaf8186d3218674eed8e538a3e3cb98baf9",
    "cards": "f43071458759d03dacf589e52945e65d4d55c2dc7e4cea5f4a8e52e6521fd3a9",
    "party": "b24ce5623bf3f9dcd76a2cbb516bbafd7cee2a47e9fa1f160c6f4c66f6210cb6",
}
"""The SHA-256 of the log that release 0.2.0 writes for `run GAME --seed 11`."""


@pytest.mark.parametrize("game", HASHES_OF_RELEASED_LOGS)
def test_a_seed_gives_the_same_log_as_in_the_release(game):
    ok("run", game, "--seed", 11, "--log", "match.jsonl")
    assert sha256(read("match.jsonl")).hexdigest() == HASHES_OF_RELEASED_LOGS[game]
