"""The viewer, which shows a recorded match as one self-contained web page."""

from fourheroes.tools.viewer.page import page

__all__ = ["page"]
