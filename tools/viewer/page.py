"""The page: its template, style and script, with the match packed inside."""

import zlib
from base64 import b64encode
from hashlib import sha256

import orjson

from fourheroes.core import Source
from fourheroes.replays import Log
from fourheroes.tools.viewer.content import content

SCRIPTS = ("board.js", "lists.js", "viewer.js")


def page(log: Log, first: int = 0, last: int | None = None) -> str:
    """The page for steps `first` to `last`. It loads nothing, and users' text reaches it only as packed data."""
    packed = b64encode(zlib.compress(orjson.dumps(content(log, first, last), default=list))).decode()
    script = "\n".join(['"use strict";', *map(_part, SCRIPTS)])
    parts = {
        "STYLE": _part("viewer.css"),
        "SCRIPT_HASH": b64encode(sha256(script.encode()).digest()).decode(),
        "SCRIPT": script,
        "DATA": packed,
    }
    html = _part("viewer.html")
    for name, text in parts.items():
        html = html.replace(f"{{{{{name}}}}}", text)
    return html


def _part(name: str) -> str:
    return Source.packaged(__package__, name).text
