"""Logs as the tables of a DuckDB database."""
