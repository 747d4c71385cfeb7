"""A match as one self-contained web page."""

from fourheroes.tools.viewer.page import page

__all__ = ["page"]
