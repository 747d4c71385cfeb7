"""Where a war comes from: two nation files."""

from collections.abc import Mapping
from itertools import repeat
from typing import Any

from fourheroes.core import Dice, Inputs, Option, Plan, Request, RuleFile, Source
from fourheroes.core.nations.nation_file import read_army
from fourheroes.core.nations.rules import ASSAULT
from fourheroes.events.nations import ATTACKERS, DEFENDERS, Army, MatchStarted, Numbers, Recruit

EXAMPLES = {"nacao1.txt": "japan.txt", "nacao2.txt": "china.txt", "nacao3.txt": "india.txt"}


def prepare(request: Request) -> Plan:
    first = request.options["first"]
    opening = MatchStarted((), first, tuple(map(read_army, request.sources)), request.numbers)
    return Plan(opening, repeat(ASSAULT), chance=first is None)


def starter(_: Mapping[str, Any], __: Dice) -> list[Source]:
    return [Source(name, Source.packaged(__package__, example).text) for name, example in EXAMPLES.items()]


def sample(request: Request) -> MatchStarted:
    dice = request.dice

    def queue(kinds: tuple[str, ...]) -> tuple[Recruit, ...]:
        return tuple(Recruit(dice.choice(kinds), f"No. {n + 1}", None, None) for n in range(dice.between(1, 5)))

    nations = dice.choice(list(ATTACKERS)), dice.choice(list(ATTACKERS))
    armies = tuple(Army(nation, queue(ATTACKERS[nation]), queue(DEFENDERS[nation])) for nation in nations)
    return MatchStarted((), request.options["first"], armies, request.numbers)


INPUTS = Inputs(
    prepare=prepare,
    numbers=RuleFile(Numbers, __package__),
    options=(Option("first", "Which file's nation attacks first, in place of the lot.", None, (1, 2)),),
    files=range(2, 3),
    default_files=("nacao1.txt", "nacao2.txt"),
    starter=starter,
    sample=sample,
)
