"""Sets up an arena match from a scenario file, or at random."""

from collections.abc import Iterator, Mapping
from typing import Any

from fourheroes.core import Dice, InputError, Inputs, Option, Plan, Request, RuleFile
from fourheroes.core.engine.steps import run_rules
from fourheroes.core.files.sources import LARGEST_FILE, Source
from fourheroes.core.games.arena import additions, rules
from fourheroes.core.games.arena.bots import random_moves
from fourheroes.core.games.arena.command import ANY, MOST_ANGELS, Round
from fourheroes.core.games.arena.line_mode import FileRounds
from fourheroes.core.games.arena.scenario import LONGEST_SIDE, MOST_HEROES, Scenario, read_scenario
from fourheroes.core.setup import with_defaults
from fourheroes.events.arena import MOST, TERRAINS, MatchStarted, Numbers, Placement
from fourheroes.projections.games.arena.state import fold, initial

SIZES = (
    Option("size", "Rows and columns of the map.", 8, (1, LONGEST_SIDE)),
    Option("heroes", "Number of heroes.", 12, (0, MOST_HEROES)),
    Option("rounds", "Number of rounds.", 30, (0, MOST)),
    Option("angels", "Angels in each round.", 2, (0, MOST_ANGELS)),
)

NUMBERS = RuleFile(Numbers, __package__, ["heroes", "abilities", "angels"], additions.check_numbers, additions.complete)


def prepare(request: Request) -> Plan:
    first_edition = request.options["first_edition"]
    if not request.sources:
        sizes = with_defaults(SIZES, {"angels": 0} if first_edition else {})
        opening = random_opening(sizes, request.numbers, first_edition, request.dice)
        note = "no scenario was named, so this one is drawn from the seed"
        return Plan(opening, random_script(sizes, request.dice), notes=[note], length=opening.rounds)

    (source,) = request.sources
    terrain, heroes, rounds, has_angel_lines = read_scenario(source, request.numbers)
    notes = []
    if not has_angel_lines and not first_edition:
        notes.append(f"{source.name} has no angel lines, so no angels come; for the older game use --first-edition")
    if first_edition and any(each.spawns for each in rounds):
        notes.append(f"the first edition has no angels, so those in {source.name} do not come")
    script = FileRounds([Round(each.moves, ()) for each in rounds] if first_edition else rounds)
    opening = MatchStarted((), first_edition, len(rounds), terrain, heroes, request.numbers)
    # A person at the keyboard may ask for random angels; a scenario cannot.
    return Plan(opening, script, chance=not request.unattended, notes=notes, length=len(rounds))


def random_opening(sizes: Mapping[str, int], numbers: Numbers, first_edition: bool, dice: Dice) -> MatchStarted:
    size, letters, kinds = sizes["size"], list(TERRAINS), list(numbers.letters)
    terrain = tuple("".join([dice.choice(letters) for _ in range(size)]) for _ in range(size))
    # Half of the heroes are split evenly among the classes, so that a larger match has every class.
    count = sizes["heroes"]
    even = kinds * (count // (2 * len(kinds)))
    dealt = dice.shuffled(even + [dice.choice(kinds) for _ in range(count - len(even))])
    heroes = tuple(Placement(kind, dice.below(size), dice.below(size)) for kind in dealt)
    return MatchStarted((), first_edition, sizes["rounds"], terrain, heroes, numbers)


def random_script(sizes: Mapping[str, int], dice: Dice) -> Iterator[str]:
    for _ in range(sizes["rounds"]):
        yield random_moves(sizes["heroes"], dice) + f" {ANY}" * sizes["angels"]


def starter(sizes: Mapping[str, Any], dice: Dice, request: Request | None = None) -> list[Source]:
    """Generate a random scenario. It is played while it is generated, so that angels can land on heroes."""
    if sizes["size"] ** 2 + (sizes["heroes"] + 4 + 24 * sizes["angels"]) * sizes["rounds"] > LARGEST_FILE * 0.9:
        raise InputError(f"that scenario would be too large to read, expected under {LARGEST_FILE >> 20} MiB")
    numbers, behaviours = (request.numbers, request.behaviours) if request else (NUMBERS.read(), additions.BEHAVIOURS)
    opening = random_opening(sizes, numbers, False, dice)
    state = initial(opening, behaviours)
    run_rules(rules.begin(state, dice), fold, state)
    rounds: list[Round] = []
    for text in random_script(sizes, dice):
        rounds.append(rules.parse(state, text, dice))
        run_rules(rules.decide(state, rounds[-1], dice), fold, state)
    return [Source("arena.txt", Scenario(opening.terrain, opening.heroes, rounds).text(numbers))]


def sample(request: Request) -> MatchStarted:
    dice = request.dice
    sizes = {"size": dice.between(1, 3), "heroes": dice.between(1, 6), "rounds": dice.between(1, 20)}
    return random_opening(sizes, request.numbers, request.options["first_edition"], dice)


INPUTS = Inputs(
    prepare=prepare,
    numbers=NUMBERS,
    options=(Option("first_edition", "Play the earlier edition: no strategies, no angels, only results.", False),),
    files=range(2),
    starter=starter,
    starter_options=SIZES,
    sample=sample,
)
