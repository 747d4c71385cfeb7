"""Makes the README's screenshots with the system's Chromium: `make screenshots`.

Given a folder, it writes every game's page, at desk and phone width, and every game's terminal screen there.
"""

import asyncio
import re
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from fourheroes.core import Dice, Match, commands, load_game, prepare
from fourheroes.events import Death
from fourheroes.replays import Log, save
from fourheroes.tools.screens import screen_of
from fourheroes.tools.viewer import page

SEED = "4"
KEYS = {
    "arena": ["right", "up", "space", "left", "down"],
    "nations": ["space"] * 3,
    "skirmish": ["up", "right", "enter", "up", "enter"],
    "cards": ["1", "2", "3"],
    "party": ["enter"] * 6,
}


def plan(name, **choices):
    game = load_game(name)
    files = game.inputs.starter({}, Dice(SEED))[:2] if game.inputs.default_files else ()
    return game, prepare(game, *files, seed=SEED, **choices)


def write_page(name, folder):
    """The page of a match between bots, and an event in it that is worth asking about."""
    game, planned = plan(name)
    match, deaths = Match.start(game, planned.opening, SEED), []
    match.subscribe(deaths.append, Death)
    save(match.play_all(islice(commands(match, planned.script), 200)), folder / f"{name}.jsonl")
    (folder / f"{name}.html").write_text(page(Log(folder / f"{name}.jsonl")), encoding="utf-8")
    death = deaths[min(1, len(deaths) - 1)]
    step = next(step.number for step in match.journal.steps() if step.events[-1].seq >= death.seq)
    return f"{(folder / f'{name}.html').as_uri()}#step={step}", death.seq


async def terminal_svg(name):
    game, planned = plan(name, attended=True)
    match = Match.start(game, planned.opening, SEED)
    app = screen_of(game)(match, planned.opening.players, pace=0)
    async with app.run_test(size=(80, 24)) as pilot:
        for key in KEYS[name]:
            await app.workers.wait_for_complete()
            await pilot.press(key)
        await app.workers.wait_for_complete()
        await pilot.pause()
        svg = app.export_screenshot(title=f"fourheroes play {name}")
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL).replace("Fira Code", "DejaVu Sans Mono")


def home_page(browser, folder, out):
    """The home page of `serve`, whose folder has the logs of the other pictures."""
    command = [sys.executable, "-m", "fourheroes.tools", "serve", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        tab = browser.new_page(viewport={"width": 1200, "height": 880})
        tab.goto(server.stdout.readline().split()[1], wait_until="networkidle")
        tab.screenshot(path=out / "home.png")
        server.terminate()


def main(out, pages, terminals, widths):
    svgs = {name: asyncio.run(terminal_svg(name)) for name in terminals}
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in pages:
            url, seq = write_page(name, Path(folder))
            for suffix, width in widths.items():
                tab = browser.new_page(viewport={"width": width, "height": 800}, reduced_motion="reduce")
                tab.goto(url)
                tab.wait_for_selector("#pieces > .piece")
                tab.click(f'#lines [data-seq="{seq}"]')
                tab.screenshot(path=out / f"view-{name}{suffix}.png")
        home_page(browser, folder, out)
        for name, svg in svgs.items():
            tab = browser.new_page(viewport={"width": 900, "height": 600})
            tab.set_content(svg)
            tab.locator("svg").first.screenshot(path=out / f"play-{name}.png", omit_background=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        main(Path(sys.argv[1]), KEYS, KEYS, {"": 1280, "-phone": 390})
    else:
        main(Path(__file__).parent / "images", ["arena"], ["cards"], {"": 1280})
