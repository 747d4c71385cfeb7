"""Where a campaign comes from: a party file, or the built-in party."""

from functools import cache

from fourheroes.core import toml
from fourheroes.core.errors import InputError
from fourheroes.core.game import Inputs, Option, Plan, Request
from fourheroes.core.numbers import RuleFile
from fourheroes.core.party.checks import check_numbers, checked_party
from fourheroes.core.party.sheet import Sheet, bought
from fourheroes.core.sources import Source
from fourheroes.events.party import FORMATIONS, MatchStarted, Numbers, Party, Recruit, Stats

FIGHTS_UNATTENDED = 10


@cache
def built_in() -> Source:
    return Source.packaged(__package__, "party.toml")


def prepare(request: Request) -> Plan:
    source, options = request.sources[0] if request.sources else built_in(), request.options
    if options["level"] > request.numbers.highest_level:
        raise InputError(f"there is no level {options['level']}, expected 1 to {request.numbers.highest_level}")
    with toml.locating(source):
        party = checked_party(toml.load(Party, source), Sheet(request.numbers), options["level"])
    fights = options["fights"] or (FIGHTS_UNATTENDED if request.unattended else None)
    return Plan(MatchStarted(request.players, party, options["level"], fights, options["challenge"], request.numbers))


def sample(request: Request) -> MatchStarted:
    dice, numbers = request.dice, request.numbers
    sheet, level = Sheet(numbers), dice.between(1, min(10, numbers.highest_level))

    def member(name: str) -> Recruit:
        row, unspent = dice.choice(numbers.classes), dice.between(0, min(2, numbers.first_points))
        stats = Stats(**bought(row, Stats(), sheet.points_by(level) - unspent))
        return Recruit(name, row.name, stats, tuple(dice.choice(numbers.items).name for _ in range(dice.below(2))))

    party = Party((member("First"), member("Second"), member("Third")), dice.choice(list(FORMATIONS)))
    return MatchStarted(request.players, party, level, request.options["fights"] or 3, 0, numbers)


INPUTS = Inputs(
    prepare=prepare,
    numbers=RuleFile(Numbers, __package__, extend=["skills", "items", "monsters"], check=check_numbers),
    options=(
        Option(
            "fights", f"End after this many. By default {FIGHTS_UNATTENDED} for bots.", None, (1, 100_000), in_study=1
        ),
        Option("level", "The level that the party starts on.", 1, (1, 60)),
        Option("challenge", "How many levels above the party's a bot picks its monsters.", 0, (-10, 10)),
    ),
    files=range(2),
    starter=lambda options, dice: [built_in()],
    sample=sample,
)
