"""The sources of the page. `page.py` joins them into one file."""
