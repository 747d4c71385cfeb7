"""What people run: the command line, terminal screens, the web viewer, balance studies, the test kit, benchmarks.

Each is imported by its own name, such as `fourheroes.tools.testing`, so that none pays for another's libraries.
"""

from fourheroes.tools.cli import main

__all__ = ["main"]
