"""Sets up a campaign from a party file, or from the built-in party."""

from functools import cache

from fourheroes.core import Dice, InputError, Inputs, Option, Plan, Request, RuleFile, Source
from fourheroes.core.files import toml
from fourheroes.core.games.party.checks import CLASSES, check_numbers, checked_party
from fourheroes.core.games.party.tables import RuleTables, stats_after_spending, tables_for
from fourheroes.events.party import FORMATIONS, MatchStarted, Numbers, Party, Recruit, Stats

FIGHTS_UNATTENDED = 10
FIGHTS_IN_A_SAMPLE = 3


@cache
def built_in_party() -> Source:
    return Source.packaged(__package__, "party.toml")


def prepare(request: Request) -> Plan:
    level = _starting_level(request, default=1)
    party = _starting_party(request, level)
    default_fights = FIGHTS_UNATTENDED if request.unattended else None
    return Plan(_opening(request, party, level, default_fights))


def _starting_level(request: Request, default: int) -> int:
    level: int = request.options["level"] or default
    if level > request.numbers.highest_level:
        raise InputError(f"there is no level {level}, expected 1 to {request.numbers.highest_level}")
    return level


def _starting_party(request: Request, level: int) -> Party:
    tables = tables_for(request.numbers)
    if request.options["random_party"]:
        if request.sources:
            raise InputError("expected either a party file or {}").naming("random_party=True", "--random-party")
        return random_party(tables, level, request.dice)
    source = request.sources[0] if request.sources else built_in_party()._replace(name="the built-in party.toml")
    with toml.locating(source):
        return checked_party(toml.load(Party, source), tables, level)


def _opening(request: Request, party: Party, level: int, default_fights: int | None) -> MatchStarted:
    return MatchStarted(
        players=request.players,
        party=party,
        level=level,
        fights=request.options["fights"] or default_fights,
        challenge=request.options["challenge"],
        numbers=request.numbers,
    )


def random_party(tables: RuleTables, level: int, dice: Dice, unspent: int = 0) -> Party:
    """Choose three random classes and a formation. Fighters are first and mages last, each with its class's build."""
    points = max(0, tables.total_points(level) - unspent)
    kinds = [dice.choice(CLASSES) for _ in range(3)]
    kinds.sort(key=CLASSES.index)
    members = []
    for place, kind in enumerate(kinds, 1):
        stats = stats_after_spending(tables.classes[kind], Stats(), points)
        members.append(Recruit(f"{kind.title()} {place}", kind, Stats(**stats)))
    return Party(tuple(members), dice.choice(list(FORMATIONS)))


def sample(request: Request) -> MatchStarted:
    """Return an opening with a random party in any order, which may have items and unspent points."""
    dice = request.dice
    numbers = request.numbers
    random_level = dice.between(1, min(10, numbers.highest_level))
    level = _starting_level(request, default=random_level)
    party = random_party(RuleTables(numbers), level, dice, unspent=dice.below(3))
    members = []
    for member in dice.shuffled(party.members):
        has_item = dice.below(2) == 1
        items = (dice.choice(numbers.items).name,) if has_item else ()
        members.append(member.replace(items=items))
    return _opening(request, party.replace(members=tuple(members)), level, FIGHTS_IN_A_SAMPLE)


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
    starter=lambda options, dice: [built_in_party()],
    sample=sample,
)
