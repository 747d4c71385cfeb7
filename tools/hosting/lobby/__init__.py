"""The server of many matches, for `serve`. Its matches are the logs in one folder."""
