"""Tools for testing any game, built on Hypothesis. They need the extra `testing`."""

from fourheroes.tools.testing.contract import CONTRACT, Promise, contract_tests
from fourheroes.tools.testing.properties import Failure, Findings, assert_holds, check
from fourheroes.tools.testing.specification import Specification, given
from fourheroes.tools.testing.strategies import legal_commands, matches, setups

__all__ = [
    "CONTRACT",
    "Failure",
    "Findings",
    "Promise",
    "Specification",
    "assert_holds",
    "check",
    "contract_tests",
    "given",
    "legal_commands",
    "matches",
    "setups",
]
