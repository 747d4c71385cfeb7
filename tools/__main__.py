"""`python -m fourheroes.tools` is the `fourheroes` command."""

import sys

from fourheroes.tools import main

if __name__ == "__main__":
    sys.exit(main())
