"""Logs on disk: the reader, the writer and its lock."""
