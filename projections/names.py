"""What the units and the players of a match are called."""

import re
from collections.abc import Iterable, Mapping, Sequence

from fourheroes.events import Arrival, Event, Opening, player_name

Names = Mapping[int, str]
"""Each unit's name, by id."""

_NUMBERED_PLAYER = re.compile(r"(?:\b[Pp]layer |(?<=\()P(?=[0-9]+\)))([0-9]{1,4})\b")


class PlayerNames(dict[int, str]):
    """The name of each seat that was given one.

    Games know nothing of names. They write "Player 2" or "(P2)", and the tools put that seat's name in its place.
    """

    @classmethod
    def of(cls, players: Sequence[str]) -> "PlayerNames":
        return cls({seat: player_name(player) for seat, player in enumerate(players, 1) if player_name(player)})

    def put_in(self, text: str) -> str:
        if not self:
            return text
        return _NUMBERED_PLAYER.sub(lambda found: self.get(int(found[1]), found[0]), text)


class UnitNames(dict[int, str]):
    """The names of the units that have arrived so far, and as `players` those of the players."""

    players = PlayerNames()

    def learn(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Arrival):
                unit, name = event.newcomer()
                self[unit] = name
            elif isinstance(event, Opening):
                self.players = PlayerNames.of(event.players)
