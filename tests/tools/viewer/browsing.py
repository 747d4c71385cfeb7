"""A real browser, and ways to ask what a person would see in it.

The browser is Chromium, or Firefox with FOURHEROES_BROWSER=firefox. Playwright 1.58 can drive an ordinary Firefox 153,
and Playwright 1.66 cannot.
"""

import os
import shutil
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import ok

IS_FIREFOX = os.environ.get("FOURHEROES_BROWSER") == "firefox"
PHONE = {"width": 390, "height": 844}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
LAPTOP = {"width": 1366, "height": 625}
SIZES = [PHONE, PHONE_ON_ITS_SIDE, LAPTOP]

# Firefox takes these when it starts, and Chromium for each tab.
FIREFOX_DARK_AND_STILL = {"layout.css.prefers-color-scheme.content-override": 0, "ui.prefersReducedMotion": 1}

_visits = count()


@contextmanager
def launched():
    """Start the browser, and give a function that opens a tab in it. Without a browser, the test is skipped."""
    names = ["firefox-esr", "firefox"] if IS_FIREFOX else ["chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("FOURHEROES_NEEDS_BROWSER") else pytest.skip)(f"{names[0]} is not on the PATH")
    with sync_playwright() as playwright:
        chromium = None if IS_FIREFOX else playwright.chromium.launch(executable_path=path)

        def new_tab(dark_and_still=False):
            if IS_FIREFOX:
                wishes = FIREFOX_DARK_AND_STILL if dark_and_still else {}
                firefox = playwright.firefox.launch(
                    channel="moz-firefox", executable_path=path, firefox_user_prefs=wishes
                )
                tab = firefox.new_page(viewport=LAPTOP)
            else:
                wishes = {"color_scheme": "dark", "reduced_motion": "reduce"} if dark_and_still else {}
                tab = chromium.new_context(viewport=LAPTOP, **wishes).new_page()
            tab.set_default_timeout(10_000)
            return tab

        yield new_tab


def trouble_in(tab, own="file:"):
    """Return a list that collects each message, error and dialog, and each request that does not start with `own`."""
    trouble = []
    tab.on("console", lambda message: trouble.append(message.text))
    tab.on("pageerror", lambda error: trouble.append(str(error)))
    tab.on("dialog", lambda dialog: trouble.append(dialog.message))
    tab.on("request", lambda request: request.url.startswith((own, "data:")) or trouble.append(request.url))
    return trouble


def page_of(log, *options):
    ok("view", log, "-o", "page.html", "--force", *options)
    return Path("page.html").resolve()


@cache
def demo(name):
    """Return the log and the page of a game's demo. They are made once."""
    ok("demo", name)
    log = Path(f"{name}-demo.jsonl").resolve()
    return log, page_of(log).rename(log.with_suffix(".html"))


def visit(tab, page, fragment="", size=LAPTOP):
    if tab.viewport_size != size:
        tab.set_viewport_size(size)
    # Without the query, a browser would not load the same file anew.
    tab.goto(f"{page.as_uri()}?{next(_visits)}{fragment}")
    tab.wait_for_function("() => document.getElementById('step').textContent")
    return tab


def at_rest(tab):
    """Bring whatever glides to its end."""
    tab.evaluate("document.getAnimations().forEach((each) => each.finish())")


def box(tab, selector):
    return tab.evaluate("(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()", selector)


def middle(tab, selector):
    found = box(tab, selector)
    return found["x"] + found["width"] / 2, found["y"] + found["height"] / 2


def piece(unit):
    return f'#pieces [data-unit="{unit}"]'


def in_sight(tab, selector):
    """Whether all of a node is in the window, and nothing around it cuts it off."""
    script = """(selector) => new Promise((answer) => {
        const observer = new IntersectionObserver(([seen]) => {
            observer.disconnect();
            answer(seen.boundingClientRect.height > 0 && seen.intersectionRatio > 0.97);
        });
        observer.observe(document.querySelector(selector));
    })"""
    return tab.evaluate(script, selector)


def small_text(tab):
    """Return each text on the page that is drawn under 11 pixels."""
    return tab.evaluate("""() => [...document.querySelectorAll("main *")]
        .filter((node) => [...node.childNodes].some((child) => child.data?.trim()) && node.checkVisibility())
        .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 11).map((node) => node.textContent)""")


def pieces_outside_the_board(tab):
    """Return the text of each piece or figure that the board's edge, or the window's, cuts off."""
    return tab.evaluate("""() => {
        const board = document.getElementById("board").getBoundingClientRect();
        const isInside = ({ left, right, top, bottom }) => left > board.left - 1 && right < board.right + 1
            && top > board.top - 1 && bottom < Math.min(board.bottom, innerHeight) + 1;
        return [...document.querySelectorAll("#board .piece > span, #board .card")]
            .filter((node) => !isInside(node.getBoundingClientRect())).map((node) => node.textContent);
    }""")
