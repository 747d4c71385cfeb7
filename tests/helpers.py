"""What tests in several folders share."""

import hashlib
import io
import json
import os
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from fourheroes.core import Dice, Match, Source, commands, load_game, prepare
from fourheroes.tools import main

ROOT = Path(__file__).parent.parent
CASES = ROOT.parent / "shared" / "cases"
PATIENCE = 30
"""The seconds after which a test gives up waiting."""

GAMES = ["arena", "nations", "skirmish", "cards", "party"]
COMMAND = [sys.executable, "-m", "fourheroes.tools"]

# On land a Knight and a Pyromancer trade 357 (253 and 104) for 600. The Pyromancer burns the Knight for 60 a round.
DUEL = """\
1 2
LL
2
K 0 0
P 0 1
3
R_
__
__
1 DamageAngel,0,1
0
1 Spawner,0,1
"""

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
}


def cases(pattern):
    """Outside cases as test parameters, or one skip where they are absent."""
    found = [pytest.param(path, id=str(path.relative_to(CASES))) for path in sorted(CASES.glob(pattern))]
    return found or [pytest.param(None, marks=pytest.mark.skip(reason="the outside cases are not beside the checkout"))]


def wait_until(condition):
    for _ in range(PATIENCE * 200):
        if found := condition():
            return found
        time.sleep(0.005)
    raise TimeoutError(f"{condition} has not come true")


class Result(NamedTuple):
    code: int
    out: str
    err: str


def cli(*arguments, stdin=""):
    """Run the command in this process."""
    out, err = io.StringIO(), io.StringIO()
    feed = io.StringIO(stdin) if isinstance(stdin, str) else stdin
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", feed):
        code = main([str(argument) for argument in arguments])
    return Result(code, out.getvalue(), err.getvalue())


def ok(*arguments, **options):
    result = cli(*arguments, **options)
    assert result.code == 0, result
    return result.out


def refused(*arguments, **options):
    """The message of a command that must exit 2 and print no result."""
    result = cli(*arguments, **options)
    assert (result.code, result.out) == (2, ""), result
    return result.err


def spawn(*arguments, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes | options)


def write(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def write_anew(name, content):
    """Write as `write` does, for a loop of thousands. On ext4, writing over a file waits for the disk."""
    Path(name).unlink(missing_ok=True)
    return write(name, content)


def read(name):
    return Path(name).read_bytes()


def state_of(log, *more):
    return json.loads(ok("replay", log, "--json", *more))["state"]


def files_for(name):
    """The files that a game cannot do without."""
    game = load_game(name)
    return game.inputs.starter({}, Dice("0"))[:2] if game.inputs.default_files else []


def started(name, *texts, seed=1, **choices):
    game = load_game(name)
    sources = [Source("file", text) for text in texts] or files_for(name)
    plan = prepare(game, *sources, seed=seed, **choices)
    return Match.start(game, plan.opening, seed), plan


def played(name, *texts, **choices):
    match, plan = started(name, *texts, **choices)
    return match.play_all(commands(match, plan.script))


def short_run(name, seed=1):
    """The arguments of `run` for a short match of any game."""
    files = [write(source.name, source.text) for source in files_for(name)]
    return [name, *files, "--seed", seed, *["--fights", 1] * (name == "party")]


def rechain(lines):
    """A log's lines with every hash recomputed, straight from the format's description."""
    out, digest = [], hashlib.sha256()
    for line in lines:
        if line.startswith(b'{"type":"Commit"'):
            line = line[: line.index(b'"hash"')] + b'"hash":"%s"}' % digest.hexdigest().encode()
            digest = hashlib.sha256()
        digest.update(line + b"\n")
        out.append(line + b"\n")
    return b"".join(out)


def forge(log, kind, to="forged.jsonl", **changes):
    """Change fields of the first event of a kind, and recompute the chain. Returns the new log and the line."""
    lines = read(log).splitlines()
    place = next(at for at, line in enumerate(lines) if line.startswith(b'{"type":"%s"' % kind.encode()))
    lines[place] = json.dumps(json.loads(lines[place]) | changes, separators=(",", ":")).encode()
    return write(to, rechain(lines)), place + 1


PIG = (ROOT / "tests" / "released" / "0.1.0" / "fourheroes_pig" / "__init__.py").read_text(encoding="utf-8")


def install(name, source):
    """Install a plug-in for `apart`, as the package `site/NAME`, with Pig's numbers."""
    package, metadata = Path("site", name), Path("site", f"{name}-0.dist-info")
    package.mkdir(parents=True, exist_ok=True)
    metadata.mkdir(exist_ok=True)
    write(package / "__init__.py", source)
    write(package / "numbers.toml", "goal = 50\nsides = 6\n")
    write(metadata / "METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n")
    write(metadata / "entry_points.txt", f"[fourheroes.games]\n{name} = {name}:GAME\n")


def install_pig(*changes):
    """Install Pig as the game `hog`, with each old text replaced by the new one after it. Returns its source."""
    source = PIG.replace('name="pig"', 'name="hog"')
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    install("hog", source)
    return source


def line_of(text, source):
    return source[: source.index(text)].count("\n") + 1


def apart(*arguments, stdin="", **environment):
    """Run the command in a process of its own, as a user does, with the plug-ins of `install`."""
    variables = {name: value for name, value in os.environ.items() if name != "FOURHEROES_DEBUG"}
    variables |= {"PYTHONPATH": os.path.abspath("site"), "PYTHONDONTWRITEBYTECODE": "1", **environment}
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, env=variables, input=stdin, capture_output=True, encoding="utf-8", timeout=120)
    return Result(done.returncode, done.stdout, done.stderr)
