"""The party's formation in words: who stands where, and what follows from that."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fourheroes.events.party import FORMATIONS
from fourheroes.projections.games.party.state import Character


def formation_picture(members: Sequence[Character], formation: str) -> str:
    """Draw the ranks from the back to the front, as in "[Mage + Ranger] [Fighter] ► enemy"."""
    ranks = groupby([*zip(FORMATIONS[formation], members, strict=False)][::-1], lambda each: each[0])
    drawn = [f"[{' + '.join(member.name for _, member in rank)}]" for _, rank in ranks]
    return f"{' '.join(drawn)} ► enemy"


def formation_rules(members: Sequence[Character], formation: str, percent: int, fighting: bool) -> Iterator[str]:
    """Yield the special rules that apply to these members now. `percent` is the rule number of a column."""
    ranks = zip(FORMATIONS[formation], members, strict=False)
    standing = [(rank, member) for rank, member in ranks if member.standing or not fighting]
    front = min((rank for rank, _ in standing), default=0)
    for kind, is_front, rule in (
        ("ranger", True, "in front must use melee"),
        ("fighter", False, "cannot reach"),
    ):
        if names := [each.name for rank, each in standing if each.kind == kind and (rank == front) == is_front]:
            yield f"{', '.join(names)} {rule}"
    for rank, member in standing:
        if rank == 2 and front == 0:
            yield f"{member.name} last: -{percent}% hit, +{percent}% dodge"
