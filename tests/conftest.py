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
