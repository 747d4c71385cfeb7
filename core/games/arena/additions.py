"""Reading and checking the classes, abilities and angels that a user's rule numbers add."""

from typing import Any

from fourheroes.core import Behaviours
from fourheroes.core.definition.behaviours import UnknownBehaviour
from fourheroes.core.files.spelling import find_key
from fourheroes.core.files.toml_values import check_table
from fourheroes.core.games.arena.abilities import ABILITIES
from fourheroes.core.games.arena.angels import ANGELS
from fourheroes.events.arena import CLASSES, NEUTRAL_MODIFIER, Numbers
from fourheroes.events.errors import FieldError, one_of
from fourheroes.events.schema.shapes import WholeNumber

BUILT_IN_CLASSES = [name.lower() for name in CLASSES.values()]
MOST_ABILITIES = 4


def complete(data: dict[str, Any]) -> dict[str, Any]:
    """Return a file's data in the form of `Numbers`, with the modifiers that a new ability leaves out."""
    classes = [name.lower() for name in data["heroes"]]
    completed = data | {table: _rows(data, table) for table in ("heroes", "abilities", "angels")}
    for row in completed["heroes"].values():
        if isinstance(names := row.get("abilities"), list):
            row["abilities"] = [find_key(data["abilities"], str(name)) or name for name in names]
    for name, row in completed["abilities"].items():
        if isinstance(versus := row.setdefault("versus", {}), dict):
            neutral = dict.fromkeys(BUILT_IN_CLASSES, NEUTRAL_MODIFIER)
            row["versus"] = neutral | _by_class(versus, classes, "abilities", name, "versus")
    for name, row in completed["angels"].items():
        for gift in "modifiers", "hp", "xp":
            if isinstance(row.get(gift), dict):
                row[gift] = _by_class(row[gift], classes, "angels", name, gift)
    return completed


def _rows(data: dict[str, Any], table: str) -> dict[str, dict[str, Any]]:
    """Return copies of a table's rows, with their keys in lower case."""
    rows = {}
    for name, row in data[table].items():
        try:
            rows[name] = {key.lower(): value for key, value in check_table(row).items()}
        except FieldError as error:
            raise error.inside(table, name) from None
    return rows


def _by_class(figures: dict[str, Any], classes: list[str], *path: str) -> dict[str, Any]:
    """Return a table of figures by class, with those of the added classes moved into `others`."""
    built_in: dict[str, Any] = {}
    others: dict[Any, Any] = {}
    for key, figure in figures.items():
        if key == "others" and isinstance(figure, list) and all(isinstance(each, dict) for each in figure):
            # These come from a log's numbers, which a file's numbers are laid over.
            others = {each.get("name"): each.get("figure") for each in figure} | others
        elif key.lower() in BUILT_IN_CLASSES:
            built_in[key.lower()] = figure
        elif key.lower() in classes:
            try:
                WholeNumber().check(figure)
            except FieldError as error:
                raise error.inside(*path, key) from None
            others[key.lower()] = figure
        else:
            raise FieldError(*path, key, problem=f"is an unknown key, expected one of {', '.join(classes)}")
    return built_in | {"others": [{"name": name, "figure": figure} for name, figure in others.items()]}


def check_numbers(numbers: Numbers) -> None:
    if [row.name for row in numbers.heroes[: len(CLASSES)]] != list(CLASSES.values()):
        raise FieldError("heroes", problem=f"lacks a built-in class, expected {', '.join(CLASSES.values())} first")
    abilities = [row.name for row in numbers.abilities]
    owners: dict[str, str] = {}
    for place, row in enumerate(numbers.heroes):
        if owners.setdefault(row.initial, row.name) != row.name:
            problem = f"would be {row.initial}, as that of the {owners[row.initial]} is; expected a letter of its own"
            raise FieldError("heroes", place, "letter", problem=problem)
        names = row.ability_names
        if not 1 <= len(names) <= MOST_ABILITIES or len(set(names)) < len(names):
            expected = f"1 to {MOST_ABILITIES} different ones, such as " + '["Slam", "Ignite"]'
            raise FieldError("heroes", place, "abilities", problem=f"are {list(names[:6])}, expected {expected}")
        for index, name in enumerate(names):
            one_of(abilities, name, "heroes", place, "abilities", index, exactly=True)


def check_behaviours(behaviours: Behaviours, numbers: Numbers) -> None:
    for place, ability in enumerate(numbers.abilities):
        try:
            behaviours.find("ability", ability.behaviour_name, "abilities", place, "behaviour")
        except UnknownBehaviour as error:
            if ability.behaviour is None:
                error.problem = "is missing," + error.problem.partition(",")[2]
            raise
    for place, angel in enumerate(numbers.angels):
        behaviours.find("angel behaviour", angel.behaviour_name, "angels", place, "behaviour")


BEHAVIOURS = Behaviours((*ABILITIES, *ANGELS), check_behaviours)
