"""The settings with which Sphinx builds the manual. `make docs` uses them."""

import re
from importlib.metadata import version as installed_version

from pygments.lexers.special import TextLexer
from sphinx.application import Sphinx

project = "fourheroes"
release = installed_version(project)

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx_click"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3

default_role = "code"
autodoc_inherit_docstrings = False
napoleon_custom_sections = [("Fields", "params_style")]
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
python_maximum_signature_line_length = 100
add_module_names = False
toc_object_entries_show_parents = "hide"


def skip_undescribed_tuple_fields(app: Sphinx, what: str, name: str, member: object, *_: object) -> bool | None:
    """The class's own docstring describes these fields. Python only gives them a docstring with their position."""
    return True if str(member.__doc__).startswith("Alias for field number") else None


def simplify_signature(
    app: Sphinx, what: str, name: str, member: object, options: object, signature: str | None, returned: str | None
) -> tuple[str | None, str | None]:
    """Restore the names of the types `Unit` and `Seat`, and shorten defaults such as `<function f>` to `...`."""
    if signature:
        signature = re.sub(r"~?(?:typing\.)?Annotated\[int, '(unit|seat)'\]", lambda found: found[1].title(), signature)
        signature = re.sub(r"<[^<>]*(?:<lambda>)?>", "...", signature)
    return signature, returned


def setup(app: Sphinx) -> None:
    app.add_lexer("output", TextLexer)
    app.connect("autodoc-skip-member", skip_undescribed_tuple_fields)
    app.connect("autodoc-process-signature", simplify_signature)
