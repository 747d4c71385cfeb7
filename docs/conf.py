"""The settings with which Sphinx builds the manual. `make docs` uses them."""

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
autodoc_preserve_defaults = True
python_maximum_signature_line_length = 100
add_module_names = False
toc_object_entries_show_parents = "hide"


def setup(app: Sphinx) -> None:
    for language in ("output", "mermaid"):
        app.add_lexer(language, TextLexer)
