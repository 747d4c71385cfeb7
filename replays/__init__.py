"""Functions that start and record matches, and that read, check, explain and compare their logs.

Where a function takes a `log`, you can pass a `Log` or the path of a log file. A file that is not a log raises a
`LogError`, and a damaged log raises `Damage`, unless the function says otherwise.
"""

from fourheroes.core.engine.log_format import Damage, LogError
from fourheroes.replays.checks.diff import Difference, Side, diff
from fourheroes.replays.checks.impact import FirstDifference, Impact, Stop, impact
from fourheroes.replays.checks.rerun import Change
from fourheroes.replays.checks.verify import Verdict, verify
from fourheroes.replays.copies import Agreement, check_copy, redact
from fourheroes.replays.explain.alignment import FeedLine, Finding, TheirLine
from fourheroes.replays.explain.audit import Audit, Basis, Report, Total
from fourheroes.replays.explain.why import Explanation, Fact, why
from fourheroes.replays.forking import Fork, fork
from fourheroes.replays.log import Log, Moment
from fourheroes.replays.projecting import project
from fourheroes.replays.saving import load, record, resume, save, start
from fourheroes.replays.sql.loading import database
from fourheroes.replays.timeline import Timeline

__all__ = [
    "Agreement",
    "Audit",
    "Basis",
    "Change",
    "Damage",
    "Difference",
    "Explanation",
    "Fact",
    "FeedLine",
    "Finding",
    "FirstDifference",
    "Fork",
    "Impact",
    "Log",
    "LogError",
    "Moment",
    "Report",
    "Side",
    "Stop",
    "TheirLine",
    "Timeline",
    "Total",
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
