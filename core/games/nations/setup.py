"""Sets up a war from two nation files."""

from collections.abc import Mapping
from itertools import repeat

from fourheroes.core import Dice, Inputs, Option, Plan, Request, RuleFile, Source
from fourheroes.core.games.nations.nation_file import read_army, with_standard_spellings
from fourheroes.core.games.nations.rules import ASSAULT
from fourheroes.events.nations import ATTACKERS, QUEUES, Army, MatchStarted, Numbers, Recruit
from fourheroes.projections.games.nations.state import SIDES

EXAMPLES = {"nacao1.txt": "japan.txt", "nacao2.txt": "china.txt", "nacao3.txt": "india.txt"}


def prepare(request: Request) -> Plan:
    first = request.options["first"]
    armies = tuple(read_army(source, request.numbers) for source in request.sources)
    opening = MatchStarted(players=(), first=first, armies=armies, numbers=request.numbers)
    return Plan(opening, repeat(ASSAULT), chance=first is None)


def starter(_options: Mapping[str, object], _dice: Dice) -> list[Source]:
    return [Source(name, Source.packaged(__package__, example).text) for name, example in EXAMPLES.items()]


def built_in_files() -> list[Source]:
    return [
        Source(f"the built-in {nation}", Source.packaged(__package__, f"{nation.lower()}.txt").text)
        for nation in ("Japan", "China")
    ]


def sample(request: Request) -> MatchStarted:
    dice = request.dice
    nations = [dice.choice(list(ATTACKERS)) for _ in SIDES]
    armies = tuple(_random_army(nation, request.numbers, dice) for nation in nations)
    return MatchStarted(players=(), first=request.options["first"], armies=armies, numbers=request.numbers)


def _random_army(nation: str, numbers: Numbers, dice: Dice) -> Army:
    return Army(nation, *(_random_queue(numbers.kinds_of(nation, queue), dice) for queue in QUEUES))


def _random_queue(kinds: tuple[str, ...], dice: Dice) -> tuple[Recruit, ...]:
    length = dice.between(1, 5)
    return tuple(Recruit(dice.choice(kinds), f"No. {place}", age=None, weight=None) for place in range(1, length + 1))


INPUTS = Inputs(
    prepare=prepare,
    numbers=RuleFile(Numbers, __package__, extend=["warriors"], complete=with_standard_spellings),
    options=(Option("first", "Which file's nation attacks first, in place of the lot.", None, (1, 2)),),
    files=range(2, 3),
    default_files=("nacao1.txt", "nacao2.txt"),
    built_in_files=built_in_files,
    starter=starter,
    sample=sample,
)
