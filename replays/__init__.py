"""Log files: start a match, write, read, seek, verify, audit, explain, fork, diff, project and query."""

from fourheroes.core.engine.log_format import Damage, LogError
from fourheroes.replays.checks.diff import Difference, diff
from fourheroes.replays.checks.impact import Impact, impact
from fourheroes.replays.checks.verify import Verdict, verify
from fourheroes.replays.copies import check_copy, redact
from fourheroes.replays.explain.audit import Audit
from fourheroes.replays.explain.why import Explanation, why
from fourheroes.replays.forking import fork
from fourheroes.replays.log import Log
from fourheroes.replays.projecting import project
from fourheroes.replays.saving import load, record, resume, save, start
from fourheroes.replays.sql.loading import database
from fourheroes.replays.timeline import Timeline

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
    "database",
    "diff",
    "fork",
    "impact",
    "load",
    "project",
    "record",
    "redact",
    "resume",
    "save",
    "start",
    "verify",
    "why",
]
