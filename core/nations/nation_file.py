"""Nation files, as they are really written."""

import re
import unicodedata

from fourheroes.core import InputError, Source
from fourheroes.events.errors import brief
from fourheroes.events.nations import ATTACKERS, DEFENDERS, Army, Recruit, title

MOST_WARRIORS = 50_000
LONGEST_LINE = 200

NATIONS = {"china": "China", "japao": "Japão", "japan": "Japão", "india": "Índia"}
HEADINGS = {"ofensores": "Ofensores", "attackers": "Ofensores", "defensores": "Defensores", "defenders": "Defensores"}
KINDS = {"Ofensores": ATTACKERS, "Defensores": DEFENDERS}

_WARRIOR = re.compile(r"([0-9]{1,9})\s+(\S.*?)\s+([0-9]{1,9})\s+([0-9]+(?:[.,][0-9]+)?)")


def _bare(text: str) -> str:
    """A word without its accents, letter case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.lower())))


def read_army(source: Source) -> Army:
    nation: str | None = None
    heading: str | None = None
    queues: dict[str, list[Recruit]] = {}
    number = 1
    for number, line in source.lines("#"):
        if len(line) > LONGEST_LINE:
            raise source.error(number, f"the line is too long, expected at most {LONGEST_LINE} characters")
        word = _bare(line)
        if nation is None:
            if word in HEADINGS:
                raise source.error(number, "no nation is named above this heading, expected China, Japão or Índia")
            nation = NATIONS.get(word)
        elif word in HEADINGS:
            if (heading := HEADINGS[word]) in queues:
                raise source.error(number, f"a second heading {heading}, expected each heading once")
            queues[heading] = []
        elif heading is None:
            raise source.error(number, f"found {brief(line)}, expected the heading Ofensores")
        elif sum(map(len, queues.values())) == MOST_WARRIORS:
            raise source.error(number, f"too many warriors, expected at most {MOST_WARRIORS:,}")
        else:
            try:
                queues[heading].append(_recruit(line, nation, heading, len(queues[heading]) + 1))
            except InputError as error:
                raise source.error(number, error.problem) from None
    if nation is None:
        raise source.error(1, "no nation is named, expected a line that says China, Japão or Índia")
    for wanted in KINDS:
        if wanted not in queues:
            raise source.error(number, f"the file ends here, expected the heading {wanted}")
    return Army(nation, tuple(queues["Ofensores"]), tuple(queues["Defensores"]))


def _recruit(line: str, nation: str, heading: str, place: int) -> Recruit:
    kinds = KINDS[heading][nation]
    choices = ", ".join(f"{number} {kind}" for number, kind in enumerate(kinds, 1))
    if found := _WARRIOR.fullmatch(line):
        if not 1 <= int(found[1]) <= len(kinds):
            raise InputError(f"{nation} has no kind {found[1]} among its {heading}, expected {choices}")
        return Recruit(kinds[int(found[1]) - 1], " ".join(found[2].split()), int(found[3]), found[4].replace(",", "."))
    for kind in kinds:
        if _bare(line) in (_bare(kind), _bare(title(kind))):
            return Recruit(kind, f"No. {place}", None, None)
    expected = f"kind number, name, age and weight, or a bare kind of {nation}'s {heading} ({choices})"
    raise InputError(f"found {brief(line)}, expected {expected}")
