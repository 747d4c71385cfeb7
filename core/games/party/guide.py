"""What party's skills do, under the campaign's own rule numbers."""

from collections.abc import Iterator

from fourheroes.core import Behaviours
from fourheroes.events.party import MatchStarted
from fourheroes.projections import Power


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    for name in dict.fromkeys(skill.effect for skill in opening.numbers.skills):
        yield Power("The effects of skills", name, behaviours.describe("effect", name))
