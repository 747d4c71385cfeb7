"""Logs on disk: the format, the reader, the writer and its lock."""
