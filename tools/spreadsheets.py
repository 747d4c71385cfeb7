"""Writing a CSV file that a spreadsheet opens safely."""

from fourheroes.projections import printable


def as_inert_text(text: str) -> str:
    """Return a user's text for a cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
