"""What the release promised still works: the examples of its docs, with its own Pig."""

from pathlib import Path

import pytest

from tests.examples import run_examples
from tests.helpers import apart

HERE = Path(__file__).parent
_, *SECTIONS = (HERE / "examples.txt").read_text(encoding="utf-8").split("\n## ")
PAGES = dict(section.split("\n", 1) for section in SECTIONS)


@pytest.mark.parametrize("page", PAGES)
def test_the_released_examples_run_unchanged(page):
    run_examples(PAGES[page], PYTHONPATH=str(HERE))


def test_the_released_pig_is_the_one_that_runs_and_its_released_log_verifies():
    run_examples(
        "```python\nimport fourheroes_pig as pig\nassert 'released' in pig.__file__\n```", PYTHONPATH=str(HERE)
    )
    result = apart("verify", HERE.parent / "replays" / "format_1" / "pig.jsonl", PYTHONPATH=str(HERE))
    assert (result.code, "ok, pig" in result.out) == (0, True)
