import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import DUEL, ok, write

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # An unforeseen exception fails the test, where a user would get a message.
    monkeypatch.setenv("FOURHEROES_DEBUG", "1")


@pytest.fixture
def duel():
    """The name of the log of a short arena match."""
    ok("run", "arena", write("duel.txt", DUEL), "--log", "duel.jsonl")
    return "duel.jsonl"


def pytest_addoption(parser):
    parser.addoption("--sample", action="store_true", help="Of each slow test, run at most one case.")


def pytest_collection_modifyitems(config, items):
    """With --sample, leave out the slow tests. One that has several cases keeps the one that its `sample` names.

    By default that is its last case.
    """
    if config.getoption("--sample"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        cases = [item for item in slow if hasattr(item, "callspec")]
        named = [item for item in cases if item.get_closest_marker("slow").kwargs.get("sample", "") in item.callspec.id]
        samples = {item.function: item for item in named}
        left_out = set(slow) - set(samples.values())
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]
