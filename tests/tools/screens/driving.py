"""Driving a terminal screen through Textual's pilot, as a person would."""

import asyncio
from contextlib import asynccontextmanager

from fourheroes.tools.screens import screen_of
from fourheroes.tools.screens.notices import Notice

SMALL, LARGE = (80, 24), (160, 50)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def settle(self):
        while self.app.busy and self.app._failure is None and not isinstance(self.app.screen, Notice):
            await asyncio.sleep(0.002)
        if self.app._failure is not None:
            raise self.app._failure

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def place_of(self, text):
        lines = (await self.sees()).splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        return lines[y].index(text), y

    async def click_on(self, text):
        await self.pilot.click(offset=await self.place_of(text))
        await self.settle()

    async def tip_on(self, text):
        """What the pointer shows when it rests on a text."""
        await self.pilot.hover(offset=await self.place_of(text))
        return str(self.app.query_one("Board").tooltip)

    async def sees(self):
        await self.pilot.pause()
        return screen_text(self.app)

    async def reads_all(self):
        """The whole of a notice, paged through to its end."""
        pages = [await self.sees()]
        scroller = self.app.screen.query_one("VerticalScroll")
        while scroller.scroll_y < scroller.max_scroll_y:
            scroller.scroll_page_down(animate=False)
            pages.append(await self.sees())
        return "\n".join(pages)


@asynccontextmanager
async def seated(match, players=None, local_play=None, size=SMALL, table=None):
    app = (table or screen_of(match.game))(match, players or match.opening.players, pace=0, local_play=local_play)
    async with app.run_test(size=size) as pilot:
        player = Player(app, pilot)
        await player.settle()
        yield player
    assert app._failure is None


def in_a_loop(test):
    """Runs an async test, without a plug-in."""

    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), 100))

    run.__name__, run.__wrapped__ = test.__name__, test
    return run
