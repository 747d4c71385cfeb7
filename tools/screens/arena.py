"""Arena on the full screen: steer one hero among bots, while angels land by chance."""

from collections import defaultdict

from fourheroes.core.arena.command import ANY, DIRECTIONS
from fourheroes.events.arena import TERRAINS, AngelSpawned, FightStarted
from fourheroes.projections.arena.state import Hero, State
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import Canvas, bar, window

MOVES = {"up": "U", "down": "D", "left": "L", "right": "R", "space": "_"}
GROUND = {"L": ("·", "#3a3f38"), "V": ("▲", "#5a2820"), "D": ("∴", "#5c4d1e"), "W": ("♣", "#1d4a28")}
COLOURS = {"Knight": "#9cc4ff", "Pyromancer": "#ffb09c", "Rogue": "#a8f0b0", "Wizard": "#dfb8ff"}
ROWS, COLS, CELL = 12, 8, 5
PANEL = COLS * CELL + 3
HEROES_AN_ANGEL = 6


class Table(TableApp):
    KEYS = "arrows move   space stay   n steer another hero"
    HELP = """\
You steer the hero in [brackets]; bots steer the others. They chase heroes
that they can beat, and flee the rest. Each key plays one round.

  arrows, or a click next to your hero    move
  space, or a click on your hero          stay
  n, or a click in the list               steer another hero

Heroes on one cell fight. Each class hits harder at home:
  K Knight on land (·)        P Pyromancer on volcanic ground (▲)
  R Rogue in woods (♣)        W Wizard in the desert (∴)
On the map, ! is a fight, * an angel, + a crowd and † a body."""

    view: State
    steered = 0

    def press(self, key: str) -> None:
        heroes = self.view.heroes
        if key in MOVES:
            moves = "".join(MOVES[key] if hero.id == self.steered else ANY for hero in heroes)
            angels = 0 if self.view.opening.first_edition else 1 + len(heroes) // HEROES_AN_ANGEL
            self.give(moves + f" {ANY}" * angels)
        elif key == "n":
            later = heroes[self.steered + 1 :] + heroes[: self.steered]
            self.steered = next((hero.id for hero in later if hero.alive), self.steered)
        elif key.startswith("hero "):
            self.steered = int(key.split()[1])

    def draw(self) -> Canvas:
        view, canvas = self.view, Canvas(ROWS + 3)
        alive = sum(hero.alive for hero in view.heroes)
        canvas.put(1, 0, f"Round {view.round} of {view.rounds}: {alive} of {len(view.heroes)} heroes alive", "bold")
        if view.heroes:
            self._map(canvas, view.heroes[self.steered])
            self._roster(canvas)
        return canvas

    def _map(self, canvas: Canvas, own: Hero) -> None:
        view, cells = self.view, defaultdict(list)
        for hero in sorted(view.heroes, key=lambda hero: (hero is not own, not hero.alive)):
            cells[hero.row, hero.col].append(hero)
        marks = {(e.row, e.col): "*" for e in self.recent if isinstance(e, AngelSpawned)}
        marks |= {(e.row, e.col): "!" for e in self.recent if isinstance(e, FightStarted)}
        keys = {(own.row + DIRECTIONS[move][0], own.col + DIRECTIONS[move][1]): key for key, move in MOVES.items()}
        rows = window(own.row, ROWS, len(view.terrain))
        for y, row in enumerate(rows, 2):
            for x, col in enumerate(window(own.col, COLS, len(view.terrain[0]))):
                (text, ground), here, colour = GROUND[view.terrain[row][col]], cells[row, col], "#9aa0a6"
                if here and (here[0].alive or here[0] is own):
                    text, colour = f"{here[0].kind[0]}{here[0].id}", f"bold {COLOURS[here[0].kind]}"
                    text = f"[{text}]" if here[0] is own else text
                elif here:
                    text = "†"
                text += marks.get((row, col), "+" * (sum(hero.alive for hero in here) > 1))
                canvas.put(1 + x * CELL, y, text.center(CELL), f"{colour} on {ground}", CELL, keys.get((row, col)))
        terrain = TERRAINS[view.terrain[own.row][own.col]]
        effect = f"; {own.effect.name} for {own.effect.rounds} more" if own.effect else ""
        state = (
            f"{own.hp}/{own.max_hp} HP, {own.xp} XP, on {terrain}{effect}" if own.alive else "dead; n steers another"
        )
        canvas.put(1, ROWS + 2, f"You are {own.name}: {state}", "bold")

    def _roster(self, canvas: Canvas) -> None:
        for y, at in enumerate(window(self.steered, ROWS, len(self.view.heroes)), 2):
            hero = self.view.heroes[at]
            style = ("reverse " if at == self.steered else "") + (COLOURS[hero.kind] if hero.alive else "dim")
            canvas.put(PANEL, y, hero.name, style, 14, f"hero {at}")
            canvas.put(PANEL + 15, y, f"L{hero.level}", "" if hero.alive else "dim")
            if hero.alive:
                canvas.put(PANEL + 19, y, *bar(hero.hp, hero.max_hp, 10))
            canvas.put(PANEL + 30, y, f"{hero.hp if hero.alive else 'dead':>5}", "" if hero.alive else "dim")
