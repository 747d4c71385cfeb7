"""`why`: the causes of an event."""

from typing import Any

import click

from fourheroes import replays
from fourheroes.core import AnyGame
from fourheroes.events.codec import as_data
from fourheroes.replays import Explanation
from fourheroes.replays.explain.why import Fact
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.reading import reading


def _seq(_: click.Context, __: click.Parameter, text: str) -> int:
    return int(click.INT(text.removeprefix("#")))


@click.command()
@click.argument("path", metavar="LOG")
@click.argument("seq", callback=_seq)
@options.json
@options.game_file
def why(path: str, seq: int, as_json: bool, game: AnyGame | None) -> None:
    """Explain an event, with its causes and its arithmetic.

    SEQ is the number of the event. `replay --events` and `audit` print these numbers.
    """
    with reading(path, game) as log:
        explanation = replays.why(log, seq)
    if as_json:
        console.out_json(explanation_json(explanation))
    else:
        console.out(*str(explanation).split("\n"))


def explanation_json(explanation: Explanation) -> dict[str, Any]:
    return _fact_json(explanation.fact) | {"causes": [_fact_json(cause) for cause in explanation.causes]}


def _fact_json(fact: Fact) -> dict[str, Any]:
    evidence = [_fact_json(each) for each in fact.evidence]
    return {**fact._asdict(), "event": as_data(fact.event), "evidence": evidence}
