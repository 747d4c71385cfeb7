"""What a party file and a user's skills, items and monsters must satisfy."""

import re

from fourheroes.core.party.battle import EFFECTS
from fourheroes.core.party.camp import LONGEST_NAME
from fourheroes.core.party.sheet import ATTACK, Sheet
from fourheroes.events.errors import FieldError, one_of
from fourheroes.events.party import FORMATIONS, STATS, Numbers, Party, Recruit

CLASSES = ("fighter", "ranger", "mage")
RESERVED = (ATTACK, "wait", "monster", "help", "quit", "exit")


def check_numbers(numbers: Numbers) -> None:
    if tuple(row.name for row in numbers.classes) != CLASSES:
        raise FieldError("classes", problem=f"are not {', '.join(CLASSES)}")
    for place, row in enumerate(numbers.classes):
        if not all(vars(row.costs).values()):
            raise FieldError("classes", place, "costs", problem="has a 0, expected each stat to cost at least 1")
        if not any(monster.kind == row.name and monster.level == 1 for monster in numbers.monsters):
            raise FieldError("monsters", problem=f"has no {row.name} of level 1, expected one of each class")
    for place, skill in enumerate(numbers.skills):
        if (
            skill.name.lower() in RESERVED
            or re.search(r"(^| )([abc]|\d+)$", skill.name.lower())
            or not _is_tidy(skill.name)
        ):
            problem = (
                "would not read as a command, expected a name that is none and does not end in a, b, c or a number"
            )
            raise FieldError("skills", place, problem=problem)
        one_of(EFFECTS, skill.effect, "skills", place, "effect", exactly=True)
        one_of(CLASSES if skill.effect == "damage" else ["mage"], skill.kind, "skills", place, "kind", exactly=True)
    for place, item in enumerate(numbers.items):
        if (item.stat is None) == (item.skill is None) or not _is_tidy(item.name):
            raise FieldError("items", place, problem="is no item, expected a name, and either a stat or a skill")
        if item.stat is not None:
            one_of(STATS, item.stat, "items", place, "stat", exactly=True)
        if item.skill is not None:
            one_of([skill.name for skill in numbers.skills], item.skill, "items", place, "skill", exactly=True)
    for place, monster in enumerate(numbers.monsters):
        one_of(CLASSES, monster.kind, "monsters", place, "kind", exactly=True)


def _is_tidy(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME and name == " ".join(name.split())


def checked_party(party: Party, sheet: Sheet, level: int) -> Party:
    """The party with its words spelled as the rules spell them."""
    if len(party.members) != 3:
        raise FieldError("members", problem=f"has {len(party.members)}, expected 3")
    members = tuple(_checked_member(member, sheet, level, place) for place, member in enumerate(party.members))
    if len({member.name.casefold() for member in members}) != 3:
        raise FieldError("members", problem="share a name, expected three different ones")
    return Party(members, one_of(FORMATIONS, " ".join(party.formation.replace("_", " ").split()), "formation"))


def _checked_member(member: Recruit, sheet: Sheet, level: int, place: int) -> Recruit:
    if not 0 < len(member.name.strip()) <= LONGEST_NAME:
        raise FieldError("members", place, "name", problem=f"is empty or long, expected 1 to {LONGEST_NAME} characters")
    kind = one_of(CLASSES, member.kind, "members", place, "kind")
    if (price := sheet.price(kind, member.stats)) > sheet.points_by(level):
        problem = f"cost a {kind} {price} points, expected at most {sheet.points_by(level)}"
        raise FieldError("members", place, "stats", problem=problem)
    items = tuple(one_of(sheet.items, item, "members", place, "items", at) for at, item in enumerate(member.items))
    if len({sheet.items[item].slot for item in items}) != len(items):
        raise FieldError("members", place, "items", problem="share a slot, expected one item in each")
    return Recruit(member.name.strip(), kind, member.stats, items)
