"""How quickly a large match opens and seeks in Chromium. These are times by the clock."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.measure import Row, at_most, fourheroes, recorded, scenario

SEEK = """async (step) => {
    const started = performance.now(), slider = document.getElementById("seek");
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - started;
}"""


def viewer(folder: Path) -> Iterator[Row]:
    from playwright.sync_api import sync_playwright

    page = folder / "page.html"
    cost = fourheroes("view", recorded(scenario(folder, 114, 1_000, 200, 50))[0], "-o", page)
    yield Row(
        "The page of 1,000 heroes over 200 rounds", f"{page.stat().st_size / 1e6:.1f} MB, made in {cost.cpu:.1f} s"
    )
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        tab.goto(page.as_uri())
        tab.wait_for_selector("#pieces > .piece")
        yield at_most("Opening it", time.perf_counter() - started, 3, "{:.1f} s")
        seeks = sorted(tab.evaluate(SEEK, step * 37 % 200) for step in range(21))
    yield at_most(
        "A seek, until it is drawn: the median", seeks[10], 100, "{:.0f} ms", f"the slowest {seeks[-1]:.0f} ms"
    )
