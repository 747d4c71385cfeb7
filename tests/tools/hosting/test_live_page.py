"""The page of a hosted match, in a real browser."""

import json
import re
import signal
from contextlib import ExitStack
from pathlib import Path

import fourheroes_kuhn
import pytest
from playwright.sync_api import expect

from fourheroes.core import SPECTATOR
from fourheroes.events import seat_of
from fourheroes.events.cards import CardDrawn, CardPlayed
from fourheroes.tools.hosting.hosted import HostedMatch
from tests.helpers import DUEL, PATIENCE, files_for, ok, spawn, wait_until, write
from tests.tools.hosting.recording import recorded
from tests.tools.hosting.serving import fetch, host_process, opened, post, serving
from tests.tools.viewer.browsing import (
    LAPTOP,
    PHONE,
    at_rest,
    box,
    in_sight,
    launched,
    middle,
    piece,
    pieces_outside_the_board,
)

SEED = "281474976710656123456789"
CARDS = [f"Secret{letter * 3}" for letter in "ABCDEFGHIJKLMNOP"]
BOARD = """\
rows = 3
cols = 3
soldiers = [{ player = 1, kind = "Sniper", at = [0, 0] }, { player = 2, kind = "Sniper", at = [2, 2] }]
"""


def deck(costs, attack, count=1):
    cards = [f'[cards."{name}"]\ntype = "attack"\ncost = {cost}\neffects = ["attack {attack}"]' for name, cost in costs]
    return write("deck.toml", "\n".join([*cards, "[deck]", *(f'"{name}" = {count}' for name, _ in costs)]))


def duel(attack=10, **options):
    """A player has 15 health and 5 shield, so with attacks of 10 the third card ends the match."""
    return serving("cards", deck([(name, 0) for name in CARDS], attack), hidden=True, seed=SEED, **options)


@pytest.fixture(scope="module")
def tabs():
    with launched() as new_tab:
        yield [new_tab() for _ in range(3)]


@pytest.fixture
def browse(tabs):
    """A function that opens a link in an unused tab. Any error of the page's script, or any dialog, fails the test."""
    used, trouble = [], []

    def note(what):
        trouble.append(str(what))

    def open_link(link, size=LAPTOP):
        tab = tabs[len(used)]
        used.append(tab)
        tab.on("pageerror", note)
        tab.on("dialog", note)
        tab.set_viewport_size(size)
        tab.goto(link)
        tab.wait_for_selector("#whose")
        return tab

    yield open_link
    for tab in used:
        tab.goto("about:blank")
        tab.remove_listener("pageerror", note)
        tab.remove_listener("dialog", note)
    assert trouble == []


@pytest.fixture
def record():
    with ExitStack() as relays:
        yield lambda served, seat: relays.enter_context(recorded(served, seat))


def shows(tab, selector, text):
    """Wait until an element exists and contains a text."""
    tab.wait_for_function(
        "([selector, text]) => document.querySelector(selector)?.textContent.includes(text)", arg=[selector, text]
    )


def button(tab, label):
    return tab.locator("#choices").get_by_role("button", name=label, exact=True)


def click_board(tab, selector):
    """Click where a piece is drawn, as soon as the page takes moves."""
    tab.wait_for_function("() => document.querySelector('#spots .next')")
    at_rest(tab)
    tab.mouse.click(*middle(tab, selector))


def card(name):
    return f'#pieces .card[title*="{name}"]'


def play_a_card(tab, served):
    """Click the first card of the hand of the seat to move, and return its name."""
    step, name = served.match.step, served.match.state.active_player.hand[0]
    click_board(tab, card(name))
    wait_until(lambda: served.hosted.step > step)
    return name


def commands(served):
    return [step.command for step in served.match.journal.steps()][1:]


def cards_known(served, seat):
    """Return the cards that a seat has drawn, or that anybody has played."""
    events = [event for step in served.match.journal.steps() for event in step.events]
    drawn = {event.card for event in events if isinstance(event, CardDrawn) and seat_of(event.player) == seat}
    return drawn | {event.card for event in events if isinstance(event, CardPlayed)}


def named_in(recording, names, public):
    """Return the names and the seed, as far as a client has received them outside of a public list of all names."""
    received = re.sub(public, "", recording.received)
    return {name for name in [*names, SEED] if name in received}


def cards_received(recording):
    # The opening defines every card of the deck, in the order of the file.
    definitions = ",".join(rf'\{{"name":"{name}"[^{{}}]*\}}' for name in CARDS)
    return named_in(recording, CARDS, definitions)


def download(tab, text):
    with tab.expect_download() as coming:
        tab.get_by_text(text).click()
    coming.value.save_as(coming.value.suggested_filename)
    return coming.value.suggested_filename


@pytest.mark.slow
def test_two_browsers_play_a_hidden_duel_and_nobody_receives_a_secret(browse, record):
    with duel() as served:
        recordings = [record(served, seat) for seat in (1, 2, SPECTATOR)]
        tabs = {each.seat: browse(each.link, PHONE if each.seat == 2 else LAPTOP) for each in recordings}
        first = served.match.to_move
        second = 3 - first
        shows(tabs[first], "#present-here", f"Player {second} (here)")
        shows(tabs[first], "#present-here", "1 spectator")
        shows(tabs[second], "#whose", f"Waiting for Player {first}")
        boards = [box(tab, "#board") for tab in tabs.values()]

        played = []
        for seat in first, second, first:
            played.append(play_a_card(tabs[seat], served))
            shows(tabs[SPECTATOR], "#lines", f"Player {seat} played {played[-1]}")
        assert commands(served) == played
        for seat, tab in tabs.items():
            shows(tab, "#whose", "The match is over")
            shows(tab, "#caption", "You win" if seat == first else f"Player {first} wins")
        shows(tabs[second], "#lines", f"{played[0]} hits you for 10, leaving no shield and 10 health")
        assert [box(tab, "#board") for tab in tabs.values()] == boards

        full, copy = download(tabs[2], "Download the full log"), download(tabs[2], "Download your copy")
        assert Path(full).read_bytes() == Path(served.log).read_bytes()
        ok("verify", full, "--copy", copy)
        for each in recordings:
            assert cards_received(each) == cards_known(served, each.seat)
            assert f"GET /{each.token}/live" in each.sent
            assert not re.search(f"(?im)^referer:.*{each.token}", each.sent)


@pytest.mark.slow
def test_the_search_finds_a_planted_leak(browse, record, monkeypatch):
    status = HostedMatch.status

    def leaking_status(hosted, window):
        return {**status(hosted, window), "leak": [hosted.match.state.player_in(2).hand[0], hosted.match.seed]}

    monkeypatch.setattr(HostedMatch, "status", leaking_status)
    with duel() as served:
        recording = record(served, 1)
        browse(recording.link)
        assert cards_received(recording) - cards_known(served, 1) == {served.match.state.player_in(2).hand[0], SEED}


@pytest.mark.slow
def test_a_browser_plays_against_join(browse, record):
    with duel() as served:
        recordings = [record(served, seat) for seat in (1, 2)]
        with spawn("join", recordings[1].link, "--players", "greedy") as joined:
            try:
                tab = browse(recordings[0].link)
                while wait_until(lambda: served.hosted.decisions.seats_to_move != [2]) and not served.hosted.is_over:
                    play_a_card(tab, served)
                assert "Checked: the full log" in joined.communicate(timeout=PATIENCE)[1]
            finally:
                joined.kill()
        shows(tab, "#whose", "The match is over")
        assert len(commands(served)) == 3
        for each in recordings:
            assert cards_received(each) == cards_known(served, each.seat)


@pytest.mark.slow
def test_three_browsers_play_kuhn_and_each_receives_its_own_card_alone(browse, record, monkeypatch):
    # A single letter could not be searched for.
    ranks = ("RankJack", "RankQueen", "RankKing", "RankAce")
    monkeypatch.setattr(fourheroes_kuhn, "RANKS", ranks)
    with serving("kuhn", players=["human"] * 3, seed=SEED) as served:
        recordings = [record(served, seat) for seat in (1, 2, 3)]
        tabs, cards = [browse(each.link) for each in recordings], served.match.state.cards
        shows(tabs[0], "#pieces", f"Card {cards[1]}")
        for tab, move in zip(tabs, ["bet", "fold", "fold"], strict=True):
            button(tab, move).click()
        for tab, each in zip(tabs, recordings, strict=True):
            shows(tab, "#caption", "Player 1 +2, Player 2 -1, Player 3 -1")
            assert fetch(f"{each.link}/log").status == 200
            assert named_in(each, ranks, public=" ".join(ranks)) == {cards[each.seat]}


@pytest.mark.slow
def test_a_double_click_and_two_tabs_on_one_seat_make_one_move_each(browse):
    ok("new", "nations")
    with serving("nations", "nacao1.txt", "nacao2.txt") as served:
        one, other = browse(served.links[1]), browse(served.links[1])
        one.mouse.dblclick(*middle(one, "#choices button"), delay=40)
        shows(other, "#step", "Step 1 of 1")
        expect(button(one, "Next assault")).to_be_enabled()
        assert commands(served) == ["assault"]

        # The other tab's move is held up on its way, and comes second.
        held = []
        other.route("**/play", lambda route: held.append(route))
        with other.expect_request("**/play"):
            button(other, "Next assault").click()
        button(one, "Next assault").click()
        shows(other, "#step", "Step 2 of 2")
        held[0].continue_()
        shows(other, "#refusal", "Not played: this seat has already made that move, perhaps in another tab")
        other.unroute("**/play")
        assert commands(served) == ["assault", "assault"]


def test_a_card_that_is_too_expensive_gives_the_reason_and_names_stay_text(browse):
    cheap, costly = "<b>Jab</b>", "<img src=x>"
    players = ["<i>Red</i>=human", "<u>Blue</u>=human"]
    with serving("cards", deck([(cheap, 1), (costly, 19)], attack=1, count=6), players=players) as served:
        assert {cheap, costly} == set(served.match.state.active_player.hand)
        tab = browse(served.links[served.match.to_move], PHONE)
        click_board(tab, "#spots .illegal")
        shows(tab, "#refusal", f"{costly} costs 19 mana, and the player has 10")
        assert in_sight(tab, "#refusal")
        assert commands(served) == []

        button(tab, cheap).click()
        shows(tab, "#lines", f"You play {cheap} for 1 mana")
        shows(tab, "#present-here", "<i>Red</i>")
        assert tab.locator("main img, main u, #present-here i, #lines b").count() == 0


def test_one_looks_back_and_asks_why_and_returns_to_the_present(browse):
    with duel(attack=1) as served:

        def move():
            assert post(served.links[served.match.to_move], served.match.step, "1").status == 200

        move()
        move()
        tab = browse(served.links[3 - served.match.to_move], PHONE)
        tab.get_by_role("option").filter(has_text="for 1,").first.click()
        shows(tab, "#why", commands(served)[0])
        move()
        shows(tab, "#step", "Step 1 of 3")
        shows(tab, "#why", commands(served)[0])
        assert tab.locator("#spots div, #choices button").count() == 0

        tab.click("#present")
        shows(tab, "#whose", "Your turn")
        play_a_card(tab, served)
        shows(tab, "#step", "Step 4 of 4")


@pytest.mark.slow
def test_the_page_reconnects_and_catches_up_after_a_restart(browse):
    with duel(attack=1) as served:
        tab = browse(served.links[3 - served.match.to_move])
        served.stop()
        shows(tab, "#whose", "The host does not answer")
        missed = served.match.play("1").command
        served.start()
        shows(tab, "#lines", f"plays {missed}")
        assert [missed, play_a_card(tab, served)] == commands(served)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("turns", "unit", "label", "command"), [("alternate", 0, "Up", "0 0 up"), ("free", 1, "Left", "2 2 2 left")]
)
def test_a_soldier_and_then_its_direction(browse, turns, unit, label, command):
    with serving("skirmish", write("board.toml", f'turns = "{turns}"\n{BOARD}')) as served:
        tab = browse(served.links[1], PHONE)
        click_board(tab, piece(unit))
        click_board(tab, f'#spots [data-label="{label}"]')
        shows(tab, "#step", "Step 1 of 1")
        assert commands(served) == [command]


@pytest.mark.slow
def test_a_skill_and_then_its_target(browse):
    with serving("party") as served:
        tab = browse(served.links[1])
        button(tab, "Fight").click()
        button(tab, "Monsters of level 1").click()
        button(tab, "Attack").click()
        step, target = served.match.step, served.match.state.monsters[0]
        click_board(tab, piece(target.id))
        wait_until(lambda: served.hosted.step > step)
        assert (commands(served)[0], commands(served)[step]) == ("fight 1", "attack a")
        assert in_sight(tab, "#chart")


@pytest.mark.slow
def test_a_hero_stays_steered_looking_never_moves_and_the_file_does_the_rest(browse):
    with serving("arena", write("duel.txt", DUEL)) as served:
        tab = browse(served.links[1])
        click_board(tab, piece(1))
        for looked_at in 0, 1:
            tab.wait_for_timeout(400)
            click_board(tab, piece(looked_at))
            shows(tab, "#card", served.match.state.heroes[looked_at].name)
        assert commands(served) == []
        shows(tab, "#choices", "Next: DamageAngel helps at 0 1.")
        assert in_sight(tab, "#pieces .burst.green")
        button(tab, "Left").click()
        shows(tab, "#step", "Step 1 of 1")
        button(tab, "Right").click()
        shows(tab, "#step", "Step 2 of 2")
        button(tab, "Let the round play").click()
        shows(tab, "#whose", "The match is over")
        assert commands(served) == ["RL DamageAngel,0,1", "_R", "__ Spawner,0,1"]


def test_the_moves_of_a_thousand_heroes_take_little_room():
    heroes = [f"K {place // 40} {place % 40}" for place in range(1000)]
    scenario = "\n".join(["25 40", *["L" * 40] * 25, "1000", *heroes, "1", "_" * 1000, "0"])
    with serving("arena", write("crowd.txt", scenario)) as served, opened(f"{served.links[1]}/live?from=1") as stream:
        _, status = stream.readline(), stream.readline()
    [[_, _, _, [units, _], _]] = json.loads(status)["status"]["choices"]
    assert len(units) == 1000
    assert len(status) < 50_000


@pytest.mark.slow
def test_play_with_browser_opens_the_first_seat(browse, monkeypatch):
    monkeypatch.setenv("BROWSER", "sh -c 'echo %s > opening && mv opening opened'")
    with host_process("play", "pig", "--browser") as host:
        wait_until(Path("opened").exists)
        assert Path("opened").read_text().strip() == host.links[1]
        tab = browse(host.links[1])
        button(tab, "roll").click()
        shows(tab, "#lines", "Player 1 (you) rolls")


SMALL_PHONE = {"width": 375, "height": 667}


@pytest.mark.slow
def test_a_deadly_angel_is_named_first_has_its_own_colour_and_leaves_the_news_in_sight(browse):
    scenario = "1 4\nLLLL\n1\nK 0 0\n1\n_\n3 DamageAngel,0,1 Dracula,0,2 TheDoomer,0,3\n"
    with serving("arena", write("angels.txt", scenario)) as served:
        tab = browse(served.links[1], SMALL_PHONE)
        shows(tab, "#choices", "Next: TheDoomer kills at 0 3, Dracula harms at 0 2, DamageAngel helps at 0 1.")
        assert in_sight(tab, "#lines [data-seq]")
        colours = set()
        for verb in "kills", "harms", "helps":
            on_board = tab.locator(f'#pieces .star[title*="{verb}"] i')
            in_key = tab.locator("#legend li", has_text=f"angel that {verb}").locator("i")
            colour = on_board.evaluate("(node) => getComputedStyle(node).backgroundColor")
            expect(in_key).to_have_css("background-color", colour)
            colours.add(colour)
        assert len(colours) == 3
        tab.click("#show-rules")
        assert "Fireblast: 350" in tab.inner_text("#dialog")


def can_be_read(tab, text):
    """Whether a text is on the page, and all of it is visible once it is scrolled to."""
    found = tab.locator("#story").get_by_text(text).first
    found.evaluate("(node) => { node.id ||= 'sought'; node.scrollIntoView({ block: 'center' }); }")
    selector = f"#{found.get_attribute('id')}"
    is_visible = in_sight(tab, selector)
    tab.evaluate("() => document.getElementById('sought')?.removeAttribute('id')")
    return is_visible


@pytest.mark.slow(sample="cards")
@pytest.mark.parametrize(
    ("game", "goal", "clicks", "hint", "power"),
    [
        ("arena", "with the most XP", [], "each hero that you do not steer", "Modifiers: They multiply"),
        ("nations", "no attackers or no defenders", [], "strikes the enemy's front defender", "Samurai: 100 energy"),
        ("skirmish", "Kill all the other side's", ["F at 1 1"], "at 6 1, for 10, leaving 90", "Then each Sniper acts"),
        ("cards", "health to 0 to win", [], " mana: ", "Hits the enemy's shield"),
        ("party", "Win as many fights", ["Formation", "Column"], "-5% hit, +5% dodge", "con: Each point adds 3 HP"),
    ],
    ids=lambda value: value if value in ("arena", "nations", "skirmish", "cards", "party") else "",
)
@pytest.mark.parametrize("size", [LAPTOP, SMALL_PHONE], ids=["laptop", "phone"])
def test_the_page_shows_the_goal_what_a_choice_does_and_the_powers(browse, size, game, goal, clicks, hint, power):
    files = [write(each.name, each.text) for each in files_for(game)] if game == "nations" else []
    with serving(game, *files, players=["human", "random"] if game in ("cards", "skirmish") else None) as served:
        tab = browse(served.links[1], size)
        shows(tab, "#whose", "Your turn")
        assert goal in tab.inner_text("#goal")
        assert in_sight(tab, "#goal")
        for label in clicks:
            if game == "skirmish":
                click_board(tab, f'#spots [data-label="{label}"]')
            else:
                button(tab, label).click()
        # The buttons are made anew when they are enabled.
        expect(tab.locator("#choices :is(button, select)").first).to_be_enabled()
        assert can_be_read(tab, hint)
        tab.click("#show-rules")
        assert in_sight(tab, "#dialog")
        assert power in tab.inner_text("#dialog")


@pytest.mark.slow
@pytest.mark.parametrize("size", [LAPTOP, SMALL_PHONE], ids=["laptop", "phone"])
def test_connect_four_is_played_by_clicking_on_its_columns(browse, size):
    with serving("connect4", players=["human", "human"]) as served:
        tabs = [browse(served.links[seat], size) for seat in (1, 2)]
        for step, column in enumerate("1212121"):
            click_board(tabs[step % 2], f'#spots [data-label="{column}"]')
            shows(tabs[1 - step % 2], "#step", f"Step {step + 1} of")
        shows(tabs[0], "#caption", "You win: four in a line")
        assert tabs[1].inner_text("#column-numbers").split() == list("1234567")
        yellow = tabs[1].evaluate("getComputedStyle(document.querySelector('#pieces .yellow i')).backgroundColor")
        assert yellow == "rgb(255, 213, 0)"


@pytest.mark.slow
@pytest.mark.parametrize("size", [{"width": 390, "height": 720}, SMALL_PHONE], ids=["390", "375"])
def test_a_duel_fits_on_a_phone(browse, size):
    with serving("cards", players=["human", "greedy"], seed=4) as served:
        tab = browse(served.links[1], size)
        shows(tab, "#whose", "Your turn")
        at_rest(tab)
        assert pieces_outside_the_board(tab) == []
        assert tab.locator("#more").is_hidden()


def test_the_page_resigns_only_after_a_confirmation(browse):
    with serving("connect4") as host:
        tab = browse(host.links[2], PHONE)
        tab.click("#resign")
        tab.click("text=Keep playing")
        assert host.match.outcome is None
        tab.click("#resign")
        tab.click("text=Yes, resign")
        expect(tab.locator("#caption")).to_contain_text("You lose. Player 1 wins: Player 2 resigned")
        expect(tab.locator("#resign")).to_be_hidden()
        expect(browse(host.links[SPECTATOR]).locator("#resign")).to_be_hidden()


@pytest.mark.slow
def test_three_browsers_play_cheat_with_a_doubt_out_of_turn_a_timeout_and_a_killed_host(browse):
    def choose(seat, label):
        tabs[seat].locator("#choices button", has_text=label).first.click(timeout=PATIENCE * 1000)

    with host_process("host", "cheat", "--turns", 3, "--move-time", 600, "--log", "m.jsonl") as host:
        tabs = {seat: browse(host.links[seat]) for seat in (1, 2, 3)}
        choose(1, "lay")
        expect(tabs[1].locator("#whose")).to_have_text("Waiting for Player 2 and Player 3")
        expect(tabs[3].locator("#clock")).to_contain_text("min left")
        choose(3, "doubt")
        choose(2, "lay")
        choose(1, "pass")
        expect(tabs[1].locator("#whose")).to_have_text("Waiting for Player 3")
    expect(tabs[3].locator("#whose")).to_contain_text("The host does not answer")
    with host_process("resume", "m.jsonl", "--host", "--move-time", 8):
        # Seat 3 does not answer, so it passes when its time runs out.
        choose(3, "lay")
        choose(2, "pass")
        choose(1, "pass")
        for tab in tabs.values():
            expect(tab.locator("#caption")).to_contain_text("the fewest cards after the last turn")
    commands = ok("replay", "m.jsonl", "--commands").splitlines()
    assert commands[1] == "seat 3: doubt"
    assert commands[3:5] == ["seat 1: pass", "out of time: pass"]
    ok("verify", "m.jsonl")


@pytest.mark.slow
def test_moves_work_with_eight_tabs_in_one_browser(browse):
    with serving("connect4") as host:
        first = browse(host.links[1])
        others = [first.context.new_page() for _ in range(7)]
        for tab in others:
            tab.goto(host.links[2])
            shows(tab, "#whose", "Waiting for Player 1")
        button(first, "4").click()
        for tab in others:
            shows(tab, "#whose", "Your turn")
            tab.close()


def test_a_move_whose_reply_never_comes_shows_as_played(browse):
    with serving("connect4", players=["human", "random"]) as host:
        tab, held = browse(host.links[1]), []
        tab.route("**/play", lambda route: held.append((route, route.fetch())))
        button(tab, "4").click()
        shows(tab, "#step", "Step 2 of 2")
        expect(button(tab, "4")).to_be_enabled()
        held[0][0].abort()
        tab.wait_for_timeout(100)
        assert tab.inner_text("#refusal") == ""
        tab.unroute("**/play")


@pytest.mark.slow
def test_a_connection_that_hangs_is_noticed_within_seconds(browse):
    with host_process("host", "connect4") as host:
        tab = browse(host.links[1])
        host.process.send_signal(signal.SIGSTOP)
        expect(tab.locator("#whose")).to_contain_text("The host does not answer", timeout=8000)
        host.process.send_signal(signal.SIGCONT)
        shows(tab, "#whose", "Your turn")


def test_without_the_host_nobody_is_shown_as_present_and_a_download_says_that_it_failed(browse):
    with serving("connect4") as host, opened(f"{host.links[2]}/live"):
        tab = browse(host.links[1])
        shows(tab, "#present-here", "Player 2 (here)")
        host.stop()
        shows(tab, "#whose", "The host does not answer")
        assert "here" not in tab.inner_text("#present-here")
        host.start()
        post(host.links[2], 0, "resign")
        shows(tab, "#whose", "The match is over")
    tab.click("text=Download the full log")
    shows(tab, "#refusal", "Nothing was downloaded")
