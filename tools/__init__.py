"""The tools that people run: the command line, terminal screens, the web viewer, balance studies and the test kit.

Each is imported by its own name, such as `fourheroes.tools.testing`, so that none loads another one's libraries.
"""

from fourheroes.tools.cli import main

__all__ = ["main"]
