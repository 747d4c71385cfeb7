"""Checks of a log: against the rules, against changed rules, and against another log."""
