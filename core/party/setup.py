"""Where a campaign comes from: a party file, or the built-in party."""

from functools import cache

from fourheroes.core import Dice, InputError, Inputs, Option, Plan, Request, RuleFile, Source, toml
from fourheroes.core.party.checks import CLASSES, check_numbers, checked_party
from fourheroes.core.party.sheet import Sheet, bought
from fourheroes.events.party import FORMATIONS, MatchStarted, Numbers, Party, Recruit, Stats

FIGHTS_UNATTENDED = 10


@cache
def built_in() -> Source:
    return Source.packaged(__package__, "party.toml")


def prepare(request: Request) -> Plan:
    options, sheet = request.options, Sheet(request.numbers)
    level = _level(request, 1)
    if options["random_party"] and request.sources:
        raise InputError("expected either a party file or --random-party")
    if options["random_party"]:
        party = random_party(sheet, level, request.dice)
    else:
        source = request.sources[0] if request.sources else built_in()._replace(name="the built-in party.toml")
        with toml.locating(source):
            party = checked_party(toml.load(Party, source), sheet, level)
    fights = options["fights"] or (FIGHTS_UNATTENDED if request.unattended else None)
    return Plan(MatchStarted(request.players, party, level, fights, options["challenge"], request.numbers))


def _level(request: Request, otherwise: int) -> int:
    level: int = request.options["level"] or otherwise
    if level > request.numbers.highest_level:
        raise InputError(f"there is no level {level}, expected 1 to {request.numbers.highest_level}")
    return level


def random_party(sheet: Sheet, level: int, dice: Dice, unspent: int = 0) -> Party:
    """Any three classes in any formation, fighters first and mages last, each built as its class suggests."""
    points, members = max(0, sheet.points_by(level) - unspent), []
    for place, kind in enumerate(sorted((dice.choice(CLASSES) for _ in range(3)), key=CLASSES.index), 1):
        members.append(Recruit(f"{kind.title()} {place}", kind, Stats(**bought(sheet.classes[kind], Stats(), points))))
    return Party(tuple(members), dice.choice(list(FORMATIONS)))


def sample(request: Request) -> MatchStarted:
    dice, numbers, options = request.dice, request.numbers, request.options
    level = _level(request, dice.between(1, min(10, numbers.highest_level)))
    party = random_party(Sheet(numbers), level, dice, unspent=dice.below(3))
    members = [
        member.replace(items=tuple(dice.choice(numbers.items).name for _ in range(dice.below(2))))
        for member in dice.shuffled(party.members)
    ]
    party = party.replace(members=tuple(members))
    return MatchStarted(request.players, party, level, options["fights"] or 3, options["challenge"], numbers)


INPUTS = Inputs(
    prepare=prepare,
    numbers=RuleFile(Numbers, __package__, extend=["skills", "items", "monsters"], check=check_numbers),
    options=(
        Option(
            "fights", f"End after this many. By default {FIGHTS_UNATTENDED} for bots.", None, (1, 100_000), in_study=1
        ),
        Option("level", "The level that the party starts on. By default 1.", None, (1, 60)),
        Option("random_party", "Draw the classes and the formation from the seed.", False),
        Option("challenge", "How many levels above the party's a bot picks its monsters.", 0, (-10, 10)),
    ),
    files=range(2),
    starter=lambda options, dice: [built_in()],
    sample=sample,
)
