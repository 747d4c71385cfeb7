"""The home page's template, style and script."""
