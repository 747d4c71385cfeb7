"""Drawing arena's board: the map, the list of heroes beside it, and the person's own hero below."""

import re
from collections.abc import Sequence

from textual.geometry import Region, Size

from fourheroes.core.games.arena.command import DIRECTIONS, Spawn
from fourheroes.core.games.arena.landings import Landing, in_words, landings
from fourheroes.core.games.arena.tables import tables_for
from fourheroes.events import Event
from fourheroes.events.arena import TERRAINS, FightStarted
from fourheroes.projections import counted
from fourheroes.projections.games.arena.ranking import ranked
from fourheroes.projections.games.arena.scene import TILES, crowds, effect_in_words, looks_of
from fourheroes.projections.games.arena.state import Cell, Hero, State
from fourheroes.tools.screens.canvas import Canvas, bar, window
from fourheroes.tools.screens.grid import MORE_STYLE, Grid
from fourheroes.tools.screens.scene_board import COLOURS, ground_colour

MOVES = {"up": "U", "down": "D", "left": "L", "right": "R", "space": "_"}
GREY = "#9aa0a6"
DEAD = "bold white on #a01818"
ANGEL_STYLES = {"red": "bold white on #d01818", "purple": "bold #e0a0ff", "green": "bold #7fff98"}
LIST_WIDTH = 35
LARGEST_CELL = (30, 12)

Label = tuple[str, str]
"""A text and its style."""


def draw(view: State, own: Hero | None, recent: Sequence[Event], angels: Sequence[Spawn], space: Size) -> Canvas:
    canvas = Canvas()
    living = sum(hero.alive for hero in view.heroes)
    heading = f"Round {view.round} of {view.rounds}, {living} alive."
    coming, top = landings(view, angels), 1 if view.opening.first_edition else 2
    # The angels that the person's hero can reach come first, as only a few are named.
    named = sorted(coming, key=lambda each: own is None or abs(each.row - own.row) + abs(each.col - own.col) > 1)
    _draw_heading(canvas, heading, named, space.width)
    # A cell has room for a dagger, a letter, an id and a mark.
    smallest = (len(str(max(len(view.heroes) - 1, 0))) + 3, 1)
    area = Region(0, top, space.width - LIST_WIDTH - 2, space.height - top - 1)
    centre = (own.row, own.col) if own else (0, 0)
    grid = Grid.fit(area, len(view.terrain), len(view.terrain[0]), centre, smallest, LARGEST_CELL)
    _draw_map(canvas, grid, view, own, recent, coming)
    if own is not None:
        _draw_list(canvas, Region(space.width - LIST_WIDTH - 1, top, LIST_WIDTH, area.height), view, own)
        style = _style(view, own, None) if own.alive else DEAD
        canvas.put(1, space.height - 1, _describe(view, own), style, width=space.width - 2)
    grid.draw_edges(canvas)
    return canvas


def _draw_heading(canvas: Canvas, heading: str, named: Sequence[Landing], width: int) -> None:
    """Write the heading and the coming angels. Those that do not fit beside it go on the second line."""
    canvas.put(1, 0, heading, "bold")
    x, y = len(heading) + 2, 0
    for part, angel in zip(re.split("(?<=,) ", in_words(named)), named, strict=False):
        if y == 0 and x + len(part) >= width:
            x, y = 1, 1
        if x < width - 1:
            style = "bold" if part.startswith("and ") else ANGEL_STYLES[angel.tone]
            canvas.put(x, y, part, style, min(len(part), width - x - 1))
        x += len(part) + 1


def _style(view: State, hero: Hero, own: Hero | None) -> str:
    """Return the style of a hero's name. Its colour is that of its class in the scene."""
    if not hero.alive:
        return DEAD if hero is own else GREY
    colour = COLOURS[looks_of(view)[hero.kind].tone][0]
    return f"bold black on {colour}" if hero is own else f"bold {colour}"


def _draw_map(
    canvas: Canvas, grid: Grid, view: State, own: Hero | None, recent: Sequence[Event], coming: Sequence[Landing]
) -> None:
    heroes_at = crowds(view)
    # A coming angel's mark hides that of a past fight, and that of a less dangerous angel.
    marks = {(each.row, each.col): ("!fight", "bold yellow") for each in recent if isinstance(each, FightStarted)}
    marks |= {(each.row, each.col): (f"*{each.name}", ANGEL_STYLES[each.tone]) for each in reversed(coming)}
    keys = _keys_by_cell(own) if own else {}
    width, height = grid.cell_width, grid.cell_height
    for cell, x, y in grid.cells():
        terrain, tone, symbol = TILES[view.terrain[cell[0]][cell[1]]]
        heroes = sorted(heroes_at[cell], key=lambda hero: (hero is not own, not hero.alive))
        mark, mark_style = marks.get(cell, ("", ""))
        labels = _labels(view, heroes, own, width, height)
        has_mark_line = bool(mark) and len(labels) < height
        if has_mark_line:
            labels.append((mark if len(mark) <= width else mark[0], mark_style))
        labels = labels or [(symbol or "·", GREY)]
        labels = [("", "")] * ((height - len(labels)) // 2) + labels
        labels += [("", "")] * (height - len(labels))
        ground = ground_colour(tone, *cell)
        names = [hero.name if hero.alive else f"{hero.name} (dead)" for hero in heroes]
        tip = ", ".join([terrain, *names, mark[1:]]).rstrip(", ")
        for down, (text, style) in enumerate(labels):
            canvas.put(x, y + down, f"{text:^{width}}", f"on {ground} {style}", width, keys.get(cell), tip)
        if mark and not has_mark_line:
            canvas.put(x + width - 1, y, mark[0], f"on {ground} {mark_style}", 1, keys.get(cell), tip)


def _labels(view: State, heroes: list[Hero], own: Hero | None, width: int, height: int) -> list[Label]:
    """Return at most `height` lines for a cell: its heroes, and their health bars as room allows."""
    shown, hidden = heroes[:height], heroes[height:]
    labels = []
    for hero in shown:
        name = hero.name if width >= len(hero.name) + 3 else hero.label
        labels.append((name if hero.alive else f"†{name}", _style(view, hero, own)))
        if hero.alive and 2 * len(heroes) <= height:
            labels.append(bar(hero.hp, hero.max_hp, width - 2))
    if any(hero.alive for hero in hidden):
        text, style = labels[-1]
        labels[-1] = text + "+", style
    return labels


def _keys_by_cell(hero: Hero) -> dict[Cell, str]:
    """Map the hero's cell, and each cell next to it, to the key that a click there stands for."""
    keys = {}
    for key, move in MOVES.items():
        down, right = DIRECTIONS[move]
        keys[hero.row + down, hero.col + right] = key
    return keys


def _draw_list(canvas: Canvas, area: Region, view: State, own: Hero) -> None:
    """List the heroes by rank. Where there is room, each gets a long bar on a line of its own."""
    ranks = ranked(view.heroes)
    lines_each = min(3, max(1, (area.height - 1) // len(ranks)))
    room = area.height - 1 if len(ranks) < area.height else area.height - 2
    own_index = next(index for index, (_, hero) in enumerate(ranks) if hero is own)
    shown = window(own_index, room, len(ranks))
    canvas.put(area.x, area.y, f"{'Ranking':17} {'XP':>5} {'HP':>5}", "dim")
    for down, index in enumerate(shown):
        place, hero = ranks[index]
        y = area.y + 1 + down * lines_each
        name = hero.name if len(f"{place:>2} {hero.name}") <= 17 else hero.label
        line = f"{f'{place:>2} {name}':17} {hero.xp:>5} {hero.hp if hero.alive else 'dead':>5}"
        canvas.put(area.x, y, line, _style(view, hero, own), key=f"hero {hero.id}")
        if hero.alive and lines_each == 1:
            canvas.put(area.x + len(line) + 1, y, *bar(hero.hp, hero.max_hp, max(1, area.width - len(line) - 1)))
        elif hero.alive:
            canvas.put(area.x + len(line) + 1, y, f"L{hero.level}", "dim")
            canvas.put(area.x + 3, y + 1, *bar(hero.hp, hero.max_hp, area.width - 3))
    if len(shown) < len(ranks):
        more = f" More: ↑ {shown.start}  ↓ {len(ranks) - shown.stop} "
        canvas.put(area.right - len(more), area.bottom - 1, more, MORE_STYLE)


def _describe(view: State, hero: Hero) -> str:
    if not hero.alive:
        advice = " Press s to skip ahead, or n to steer another hero." if view.round < view.rounds else ""
        return f"You, {hero.name}, are dead.{advice}"
    next_level = tables_for(view.opening.numbers).xp_to_leave(hero.level)
    text = f"You, {hero.name}: {hero.hp}/{hero.max_hp} HP, level {hero.level}"
    effect = hero.effect
    if effect is None:
        return f"{text}, {hero.xp}/{next_level} XP, on {TERRAINS[view.terrain[hero.row][hero.col]]}"
    if not effect.holds:
        return f"You, {hero.name}: {hero.hp} HP. {effect_in_words(effect)}"
    harm = f" (-{effect.damage} HP each)" if effect.damage else ""
    return f"You: {hero.hp} HP. Held by {effect.name} for {counted(effect.rounds, 'round')}{harm}. Press s to skip."
