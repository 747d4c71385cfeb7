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
GREY = "#9aa0a6"
MAP_ROWS = 12
MAP_COLS = 8
CELL_WIDTH = 5
LIST_LEFT = MAP_COLS * CELL_WIDTH + 3
HEROES_PER_ANGEL = 6

Cell = tuple[int, int]


class Table(TableApp[State]):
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

    steered = 0
    """The id of the hero that the person steers."""

    def press(self, key: str) -> None:
        if key in MOVES:
            self.give(self._round_command(MOVES[key]))
        elif key == "n":
            self._steer_next_living_hero()
        elif key.startswith("hero "):
            self.steered = int(key.removeprefix("hero "))

    def _round_command(self, move: str) -> str:
        """Return a round in which the steered hero makes this move, and the rest is left to bots and chance."""
        heroes = self.view.heroes
        moves = "".join(move if hero.id == self.steered else ANY for hero in heroes)
        if self.view.opening.first_edition:
            return moves
        angels = [ANY] * (1 + len(heroes) // HEROES_PER_ANGEL)
        return f"{moves} {' '.join(angels)}"

    def _steer_next_living_hero(self) -> None:
        heroes = self.view.heroes
        for hero in heroes[self.steered + 1 :] + heroes[: self.steered]:
            if hero.alive:
                self.steered = hero.id
                return

    def draw(self) -> Canvas:
        view = self.view
        canvas = Canvas(MAP_ROWS + 3)
        living = [hero for hero in view.heroes if hero.alive]
        heading = f"Round {view.round} of {view.rounds}: {len(living)} of {len(view.heroes)} heroes alive"
        canvas.put(1, 0, heading, "bold")
        if view.heroes:
            own = view.heroes[self.steered]
            self._draw_map(canvas, own)
            self._draw_hero_list(canvas)
            canvas.put(1, MAP_ROWS + 2, f"You are {own.name}: {self._describe_hero(own)}", "bold")
        return canvas

    def _draw_map(self, canvas: Canvas, own: Hero) -> None:
        terrain = self.view.terrain
        heroes_by_cell: dict[Cell, list[Hero]] = defaultdict(list)
        for hero in self.view.heroes:
            heroes_by_cell[hero.row, hero.col].append(hero)
        marks = self._event_marks()
        keys = _keys_by_cell(own)
        for y, row in enumerate(window(own.row, MAP_ROWS, len(terrain)), 2):
            for place, col in enumerate(window(own.col, MAP_COLS, len(terrain[0]))):
                symbol, background = GROUND[terrain[row][col]]
                heroes = heroes_by_cell[row, col]
                text, colour = _heroes_text_and_colour(heroes, own) if heroes else (symbol, GREY)
                living = [hero for hero in heroes if hero.alive]
                if (row, col) in marks:
                    text += marks[row, col]
                elif len(living) > 1:
                    text += "+"
                x = 1 + place * CELL_WIDTH
                canvas.put(x, y, text.center(CELL_WIDTH), f"{colour} on {background}", CELL_WIDTH, keys.get((row, col)))

    def _event_marks(self) -> dict[Cell, str]:
        """Return a mark for each cell that has just had an angel or a fight. A fight's mark hides an angel's."""
        angels = {(event.row, event.col): "*" for event in self.recent if isinstance(event, AngelSpawned)}
        fights = {(event.row, event.col): "!" for event in self.recent if isinstance(event, FightStarted)}
        return angels | fights

    def _describe_hero(self, hero: Hero) -> str:
        if not hero.alive:
            return "dead; n steers another"
        terrain = TERRAINS[self.view.terrain[hero.row][hero.col]]
        text = f"{hero.hp}/{hero.max_hp} HP, {hero.xp} XP, on {terrain}"
        if hero.effect is not None:
            text += f"; {hero.effect.name} for {hero.effect.rounds} more"
        return text

    def _draw_hero_list(self, canvas: Canvas) -> None:
        for y, hero_id in enumerate(window(self.steered, MAP_ROWS, len(self.view.heroes)), 2):
            hero = self.view.heroes[hero_id]
            name_style = COLOURS[hero.kind] if hero.alive else "dim"
            if hero_id == self.steered:
                name_style = f"reverse {name_style}"
            canvas.put(LIST_LEFT, y, hero.name, name_style, width=14, key=f"hero {hero_id}")
            if hero.alive:
                bar_text, bar_style = bar(hero.hp, hero.max_hp, width=10)
                canvas.put(LIST_LEFT + 15, y, f"L{hero.level}")
                canvas.put(LIST_LEFT + 19, y, bar_text, bar_style)
                canvas.put(LIST_LEFT + 30, y, f"{hero.hp:>5}")
            else:
                canvas.put(LIST_LEFT + 15, y, f"L{hero.level}", "dim")
                canvas.put(LIST_LEFT + 30, y, " dead", "dim")


def _keys_by_cell(hero: Hero) -> dict[Cell, str]:
    """Return the key that a click stands for, on the hero's cell and on each cell next to it."""
    keys = {}
    for key, move in MOVES.items():
        row_step, col_step = DIRECTIONS[move]
        keys[hero.row + row_step, hero.col + col_step] = key
    return keys


def _heroes_text_and_colour(heroes: list[Hero], own: Hero) -> tuple[str, str]:
    """Show one of a cell's heroes: the steered one, or else the first living one, or else a body."""
    if own in heroes:
        return f"[{own.kind[0]}{own.id}]", f"bold {COLOURS[own.kind]}"
    for hero in heroes:
        if hero.alive:
            return f"{hero.kind[0]}{hero.id}", f"bold {COLOURS[hero.kind]}"
    return "†", GREY
