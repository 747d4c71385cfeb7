"""Running a Python file that the user has named. A name that comes from a log never gets here."""

import sys
from types import ModuleType

from fourheroes.core.failures import FAILURES, code_error
from fourheroes.core.files.sources import Source


def run_file(source: Source, module_name: str) -> ModuleType:
    # The module is registered, because dataclasses and attrs look a class's module up.
    module = sys.modules[module_name] = ModuleType(module_name)
    module.__file__ = source.name
    try:
        code = compile(source.text, source.name, "exec")
    except SyntaxError as error:
        raise source.error(error.lineno or 1, f"{type(error).__name__}: {error.msg}") from None
    try:
        exec(code, vars(module))
    except FAILURES as error:
        raise code_error(error, "while loading it") from error
    return module
