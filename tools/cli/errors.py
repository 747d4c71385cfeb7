"""Turning the exceptions of a command into error messages."""

import os
from collections.abc import Sequence

import click

from fourheroes.core import CodeError, InputError
from fourheroes.core.failures import code_error
from fourheroes.tools.repeating import command_line


def describe(error: BaseException, arguments: Sequence[str]) -> list[str] | None:
    """Return the lines to show for an exception, or None if the exception should be raised again."""
    if isinstance(error, click.ClickException):
        return _usage(error)
    if isinstance(error, InputError) and not isinstance(error, CodeError):
        return [str(error.for_command_line())]
    failure = error if isinstance(error, CodeError) else code_error(error, "during this command")
    if not failure.is_internal:
        return [str(failure), f"To repeat it: {failure.repeat or command_line(arguments, {})}"]
    if isinstance(error, OSError):
        return [str(InputError(str(error.strerror or error).lower(), error.filename))]
    if isinstance(error, SystemExit) or os.environ.get("FOURHEROES_DEBUG"):
        return None
    return [f"{failure}. Set FOURHEROES_DEBUG=1 to see where."]


def _usage(error: click.ClickException) -> list[str]:
    """Format a usage error as click does, but as separate lines, so that their control characters can be escaped."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error.format_message().splitlines()
    lines = []
    if isinstance(error, click.UsageError) and error.ctx is not None:
        lines = [*error.ctx.get_usage().splitlines(), f"Try '{error.ctx.command_path} --help' for help.", ""]
    return [*lines, f"Error: {error.format_message()}"]
