"""Checks of TOML text that need no parser: finding what is outside quotes, and common mistakes."""

import re

from fourheroes.core.files.sources import Source

_TEXT_OR_COMMENT = re.compile(
    "|".join(
        [
            r'"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}',
            r"'''(?:[^']|'(?!''))*+'{0,5}",
            r'"(?:\\[^\n]|[^"\\\n])*+"?',
            r"(?<!\w)'[^'\n]*'?",
            r"#[^\n]*",
        ]
    ),
    re.DOTALL,
)
_UNQUOTED_VALUE = re.compile(r"=[\s\[,]*+(?!true\b|false\b)([^\W\d][^,\]}]{0,59})")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]*")


def bare_lines(source: Source) -> list[str]:
    """Return every line of a file, without its comments and its quoted texts."""
    return _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), source.unix_text()).split("\n")


def hint(bare_line: str) -> str | None:
    """Say how to fix a line of invalid TOML, if it has one of the common mistakes."""
    if "\xa0" in bare_line:
        return "it has a no-break space; type an ordinary one"
    if re.search("[“”„‘]", bare_line):  # noqa: RUF001
        return 'it has curly quotes; type straight ones, as in "name"'
    if found := _UNQUOTED_VALUE.search(bare_line):
        value = found[1].strip()
        if value.lower() in ("true", "false"):
            return f"write {value.lower()} in small letters"
        return f'put the name in quotes, as in "{value}"'
    key, equals, _ = bare_line.strip().partition("=")
    if equals or key.startswith("["):
        for part in key.split("."):
            name = part.strip("[]{ \t")
            if not _BARE_KEY.fullmatch(name):
                return f'put the name in quotes, as in "{name:.60}"'
    return None
