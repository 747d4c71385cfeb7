"""A kit for testing any game, built on Hypothesis. It needs the extra `testing`."""

from fourheroes.tools.testing.contract import CONTRACT, contract_tests
from fourheroes.tools.testing.properties import Failure, Findings, assert_holds, check
from fourheroes.tools.testing.specification import given
from fourheroes.tools.testing.strategies import legal_commands, matches, setups

__all__ = [
    "CONTRACT",
    "Failure",
    "Findings",
    "assert_holds",
    "check",
    "contract_tests",
    "given",
    "legal_commands",
    "matches",
    "setups",
]
