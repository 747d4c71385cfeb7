"""The validation of a party file, and of a user's skills, items and monsters."""

import re

from fourheroes.core.files.spelling import standard_name
from fourheroes.core.games.party.camp import LONGEST_NAME
from fourheroes.core.games.party.tables import ATTACK, RuleTables
from fourheroes.events.errors import FieldError, one_of
from fourheroes.events.party import FORMATIONS, STATS, Numbers, Party, Recruit

CLASSES = ("fighter", "ranger", "mage")
RESERVED_WORDS = (ATTACK, "wait", "monster", "help", "quit", "exit")


def check_numbers(numbers: Numbers) -> None:
    _check_classes(numbers)
    _check_skills(numbers)
    _check_items(numbers)
    for index, monster in enumerate(numbers.monsters):
        one_of(CLASSES, monster.kind, "monsters", index, "kind", exactly=True)


def _check_classes(numbers: Numbers) -> None:
    if tuple(row.name for row in numbers.classes) != CLASSES:
        raise FieldError("classes", problem=f"are not {', '.join(CLASSES)}")
    for index, row in enumerate(numbers.classes):
        if 0 in vars(row.costs).values():
            raise FieldError("classes", index, "costs", problem="has a 0, expected each stat to cost at least 1")
        if not any(monster.kind == row.name and monster.level == 1 for monster in numbers.monsters):
            raise FieldError("monsters", problem=f"has no {row.name} of level 1, expected one of each class")


def _check_skills(numbers: Numbers) -> None:
    for index, skill in enumerate(numbers.skills):
        if not _can_be_a_command(skill.name):
            problem = (
                "would not read as a command, expected a name that is none and does not end in a, b, c or a number"
            )
            raise FieldError("skills", index, problem=problem)
        if skill.on is not None:
            sides = {"damage": ["enemies"], "heal": ["allies"], "shield": ["allies"]}
            one_of(sides.get(skill.effect, ["enemies", "allies"]), skill.on, "skills", index, "on", exactly=True)
        allowed_classes = ("mage",) if skill.effect in ("heal", "shield") else CLASSES
        one_of(allowed_classes, skill.kind, "skills", index, "kind", exactly=True)


def _check_items(numbers: Numbers) -> None:
    skill_names = [skill.name for skill in numbers.skills]
    for index, item in enumerate(numbers.items):
        if (item.stat is None) == (item.skill is None) or not _is_valid_name(item.name):
            raise FieldError("items", index, problem="is no item, expected a name, and either a stat or a skill")
        if item.stat is not None:
            one_of(STATS, item.stat, "items", index, "stat", exactly=True)
        if item.skill is not None:
            one_of(skill_names, item.skill, "items", index, "skill", exactly=True)


def _can_be_a_command(name: str) -> bool:
    ends_like_a_target = re.search(r"(^| )([abc]|\d+)$", name.lower()) is not None
    return _is_valid_name(name) and name.lower() not in RESERVED_WORDS and not ends_like_a_target


def _is_valid_name(name: str) -> bool:
    """Tell whether a name has an allowed length, and no white space except single spaces between words."""
    return 0 < len(name) <= LONGEST_NAME and name == " ".join(name.split())


def checked_party(party: Party, tables: RuleTables, level: int) -> Party:
    """Check a party, and return it with its classes, items and formation spelled as in the rules."""
    if len(party.members) != 3:
        raise FieldError("members", problem=f"has {len(party.members)}, expected 3")
    members = tuple(_checked_member(member, tables, level, place) for place, member in enumerate(party.members))
    if len({member.name.casefold() for member in members}) != 3:
        raise FieldError("members", problem="share a name, expected three different ones")
    return Party(members, standard_name(FORMATIONS, party.formation, "formation"))


def _checked_member(member: Recruit, tables: RuleTables, level: int, place: int) -> Recruit:
    name = member.name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise FieldError("members", place, "name", problem=f"is empty or long, expected 1 to {LONGEST_NAME} characters")
    kind = standard_name(CLASSES, member.kind, "members", place, "kind")
    cost = tables.total_cost(kind, member.stats)
    points = tables.total_points(level)
    if cost > points:
        raise FieldError("members", place, "stats", problem=f"cost a {kind} {cost} points, expected at most {points}")
    items = [
        standard_name(tables.items, item, "members", place, "items", index) for index, item in enumerate(member.items)
    ]
    slots = {tables.items[item].slot for item in items}
    if len(slots) != len(items):
        raise FieldError("members", place, "items", problem="share a slot, expected one item in each")
    return Recruit(name, kind, member.stats, tuple(items))
