"""Running the whole contract for the command `check`, with a result for each of its parts."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from fourheroes.core import AnyGame, InputError
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.tools.testing.campaign import without_a_cache
from fourheroes.tools.testing.contract import CONTRACT, EXAMPLES, Promise, Sampling, the_invariants_hold

FEWEST_EXAMPLES = 5


class ContractResult(NamedTuple):
    """The result for each part of the contract, by its readable name. A skipped or broken part has a reason."""

    held: list[str]
    skipped: dict[str, str]
    broken: dict[str, str]


def run_contract(
    game: AnyGame, matches: int, seed: str, choices: Mapping[str, Any], on_part: Callable[[int], object]
) -> ContractResult:
    """Try each part on a tenth as many matches as the invariants, which the caller has already checked.

    The contract is about the game's code. So it plays the game's own samples, with its default numbers: a user's file
    may well give a match that never ends. Only a game that has no samples plays the user's files.
    """
    own = {name: value for name, value in choices.items() if name not in ("rules", "files")}
    files = choices["files"] if game.inputs.sample is None else ()
    sampling = Sampling(min(max(FEWEST_EXAMPLES, matches // 10), EXAMPLES), seed, own | {"files": files})
    result = ContractResult([], {}, {})
    with without_a_cache():
        for done, promise in enumerate(CONTRACT, 1):
            name = promise.__name__.replace("_", " ")
            if reason := promise.why_not(game):
                result.skipped[name] = reason
            elif promise is not the_invariants_hold and (fault := _fault(promise, game, sampling)):
                result.broken[name] = fault
            else:
                result.held.append(name)
            on_part(done)
    return result


def _fault(promise: Promise, game: AnyGame, sampling: Sampling) -> str | None:
    try:
        promise(game, sampling)
    except (AssertionError, InputError) as error:
        return str(error) or str(code_error(error, f"in a check of {game.name}"))
    except FAILURES as error:
        return str(code_error(error, f"in a check of {game.name}"))
    return None
