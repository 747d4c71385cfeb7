"""Reading nation files, in Portuguese or English, with or without accents and punctuation."""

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

_WARRIOR = re.compile(
    r"(?P<kind>[0-9]{1,9})\s+(?P<name>\S.*?)\s+(?P<age>[0-9]{1,9})\s+(?P<weight>[0-9]+(?:[.,][0-9]+)?)"
)


def _simplified(text: str) -> str:
    """Return a text without its accents, letter case, spaces and punctuation."""
    # NFKD makes each accent a character of its own, which is not a letter.
    decomposed = unicodedata.normalize("NFKD", text.lower())
    return "".join(character for character in decomposed if character.isalnum())


def read_army(source: Source) -> Army:
    nation: str | None = None
    heading: str | None = None
    queues: dict[str, list[Recruit]] = {}
    number = 1
    for number, line in source.lines("#"):
        if len(line) > LONGEST_LINE:
            raise source.error(number, f"the line is too long, expected at most {LONGEST_LINE} characters")
        word = _simplified(line)
        if nation is None:
            if word in HEADINGS:
                raise source.error(number, "no nation is named above this heading, expected China, Japão or Índia")
            nation = NATIONS.get(word)
        elif word in HEADINGS:
            heading = HEADINGS[word]
            if heading in queues:
                raise source.error(number, f"a second heading {heading}, expected each heading once")
            queues[heading] = []
        elif heading is None:
            raise source.error(number, f"found {brief(line)}, expected the heading Ofensores")
        elif sum(len(queue) for queue in queues.values()) == MOST_WARRIORS:
            raise source.error(number, f"too many warriors, expected at most {MOST_WARRIORS:,}")
        else:
            queue = queues[heading]
            try:
                queue.append(_read_recruit(line, nation, heading, place=len(queue) + 1))
            except InputError as error:
                raise source.error(number, error.problem) from None
    if nation is None:
        raise source.error(1, "no nation is named, expected a line that says China, Japão or Índia")
    for wanted in KINDS:
        if wanted not in queues:
            raise source.error(number, f"the file ends here, expected the heading {wanted}")
    return Army(nation, tuple(queues["Ofensores"]), tuple(queues["Defensores"]))


def _read_recruit(line: str, nation: str, heading: str, place: int) -> Recruit:
    kinds = KINDS[heading][nation]
    choices = ", ".join(f"{number} {kind}" for number, kind in enumerate(kinds, 1))
    found = _WARRIOR.fullmatch(line)
    if found:
        kind_number = int(found["kind"])
        if not 1 <= kind_number <= len(kinds):
            raise InputError(f"{nation} has no kind {found['kind']} among its {heading}, expected {choices}")
        return Recruit(
            kind=kinds[kind_number - 1],
            name=" ".join(found["name"].split()),
            age=int(found["age"]),
            weight=found["weight"].replace(",", "."),
        )
    for kind in kinds:
        if _simplified(line) in (_simplified(kind), _simplified(title(kind))):
            return Recruit(kind, name=f"No. {place}", age=None, weight=None)
    expected = f"kind number, name, age and weight, or a bare kind of {nation}'s {heading} ({choices})"
    raise InputError(f"found {brief(line)}, expected {expected}")
