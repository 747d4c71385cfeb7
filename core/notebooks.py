"""The hook through which a notebook shows a match, a log or a result as HTML."""

from pkgutil import resolve_name


def notebook_html(thing: object) -> str:
    """Return the HTML for `_repr_html_`, which is the method that Jupyter looks for.

    Pages are drawn by the tools, which the lower layers must not import. So the function is looked up by its name, and
    only when a notebook asks.
    """
    html: str = resolve_name("fourheroes.tools.notebooks:html_of")(thing)
    return html
