"""Log files: start a match, write, read, seek, verify, audit, explain, fork and diff."""

from fourheroes.replays.audit import Audit
from fourheroes.replays.comparison import Difference, diff
from fourheroes.replays.copies import check_copy, redact
from fourheroes.replays.explanation import Explanation, why
from fourheroes.replays.forking import fork
from fourheroes.replays.framing import Damage, LogError
from fourheroes.replays.impacts import Impact, impact
from fourheroes.replays.log import Log
from fourheroes.replays.saving import load, record, resume, save, start
from fourheroes.replays.timeline import Timeline
from fourheroes.replays.verification import Verdict, verify

__all__ = [
    "Audit",
    "Damage",
    "Difference",
    "Explanation",
    "Impact",
    "Log",
    "LogError",
    "Timeline",
    "Verdict",
    "check_copy",
    "diff",
    "fork",
    "impact",
    "load",
    "record",
    "redact",
    "resume",
    "save",
    "start",
    "verify",
    "why",
]
