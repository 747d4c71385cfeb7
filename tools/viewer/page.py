"""The page: its template, styles and scripts, with the match packed inside."""

import re
import zlib
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256

import orjson

from fourheroes.core import Source
from fourheroes.replays import Log
from fourheroes.tools.viewer.content import content
from fourheroes.tools.viewer.storyboard import Json

STYLES = ("colours", "layout", "board")
BOARD_SCRIPTS = ("camera", "gestures", "lettering", "pieces", "arrows", "ground", "board")
SCRIPTS = (
    "dom",
    "match",
    *BOARD_SCRIPTS,
    "lines",
    "why",
    "guide",
    "charts",
    "address",
    "verdict",
    "controls",
    "viewer",
)


def page(log: Log, first: int = 0, last: int | None = None) -> str:
    """Return the HTML of a self-contained web page that shows the match in a `Log`.

    The page shows the steps from `first` to `last`, and by default all of them. For a damaged log, it shows the steps
    before the damage. This raises a `LogError` if a step does not exist, or if the steps are too many or too large for
    one page.
    """
    return page_of(content(log, first, last))


def page_of(data: Json, styles: Iterable[str] = ()) -> str:
    """Return a page that makes no network requests. Text from users is included only in the compressed data."""
    packed = b64encode(zlib.compress(orjson.dumps(data, default=list))).decode()
    return assemble([_part("replay.js")], styles, packed)


def assemble(scripts: Iterable[str], styles: Iterable[str] = (), data: str = "", connect_to: str = "'none'") -> str:
    """Return a match's page, with the shared styles and scripts and then those given. No other script can run."""
    all_scripts = [*(_part(f"{name}.js") for name in SCRIPTS), *scripts]
    all_styles = [*(_part(f"{name}.css") for name in STYLES), *styles]
    return filled(_part("viewer.html"), all_scripts, all_styles, data, f"connect-src {connect_to}")


def filled(body: str, scripts: Iterable[str], styles: Iterable[str], data: str, policy: str) -> str:
    """Return a whole page with this body. It may load nothing, except as the directives in `policy` allow."""
    script = "\n".join(['"use strict";', *scripts])
    digest = b64encode(sha256(script.encode()).digest()).decode()
    allowed = f"style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{digest}'; {policy}"
    parts = {
        "POLICY": f"default-src 'none'; {allowed}",
        "STYLE": "\n".join(["", *styles]),
        "BODY": body.rstrip(),
        "SCRIPT": script,
        "DATA": data,
    }
    return re.sub(r"\{\{([A-Z]+)\}\}", lambda found: parts[found[1]], _part("document.html"))


def _part(name: str) -> str:
    return Source.packaged(f"{__package__}.web", name).text
