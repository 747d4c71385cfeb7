"""A seat's copy: what it holds, what opens it, and what `verify --copy` makes of it."""

import hashlib
import json
import pickle
from pathlib import Path

import pytest

from fourheroes.core import SPECTATOR, for_seat
from fourheroes.projections import GreatWizard
from fourheroes.replays import Log, check_copy, redact, start
from tests.helpers import GAMES, apart, cli, forge, install_pig, ok, read, refused, write

FROZEN = Path(__file__).parent / "format_2"
SEED = "90817263544536271809"


def duel(path="full.jsonl", seed=SEED, *options):
    ok("run", "cards", "--seed", seed, "--log", path, *options)
    return path


def copy_of(log, seat, *options):
    ok("redact", log, "--seat", seat, "-o", "copy.jsonl", "--force", *options)
    return "copy.jsonl"


def rows(path):
    return [json.loads(line) for line in read(path).splitlines()]


def sealed(lines):
    """A copy with every hash of its own chain computed, straight from the format's description."""
    out, digest = [], hashlib.sha256()
    for row in lines:
        if row["type"] == "Commit":
            digest.update(row["full"].encode())
            row = row | {"hash": digest.hexdigest()}
            digest = hashlib.sha256()
        out.append(json.dumps(row, separators=(",", ":")).encode() + b"\n")
        digest.update(out[-1])
    return b"".join(out)


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("seat", [1, 2, "spectator"])
def test_a_copy_is_the_log_without_the_seed_the_deck_other_hands_and_other_commands(seat, hidden):
    header, *full = rows(duel("full.jsonl", SEED, *["--hidden"] * hidden))
    number = 0 if seat == "spectator" else seat
    expected, mover = [{"type": "Log", "version": 2, "game": "cards", "rules": header["rules"], "seat": number}], None
    for row in full:
        if row["type"] == "TurnStarted":
            mover = row["player"] + 1
        elif row["type"] == "DeckShuffled":
            row["order"] = [""] * len(row["order"])
        elif row["type"] == "CardDrawn" and hidden and row["player"] + 1 != seat:
            row["card"] = ""
        elif row["type"] == "Command" and mover != seat:
            del row["text"]
        elif row["type"] == "Commit":
            row["full"] = row["hash"]
        expected.append(row)
    copy = copy_of("full.jsonl", seat)
    assert read(copy) == sealed(expected)
    assert SEED not in read(copy).decode() + repr(Log(copy))


def test_a_copy_taken_at_any_step_passes():
    last = Log(duel("full.jsonl", SEED, "--hidden")).at().step.number
    for seat in SPECTATOR, 1, 2:
        for step in range(last + 1):
            redact("full.jsonl", seat, "copy.jsonl", step, force=True)
            assert check_copy("full.jsonl", "copy.jsonl") == (step, last)
    assert f"up to step 3 of {last}" in ok("verify", "full.jsonl", "--copy", copy_of("full.jsonl", 1, "--step", 3))


def fails(log, copy):
    result = cli("verify", log, "--copy", copy)
    assert result.code == 1, result
    assert json.loads(cli("verify", log, "--copy", copy, "--json").out)["ok"] is False
    return result.out


def test_a_copy_of_another_match_fails():
    copy = copy_of(duel(), 1)
    assert "step 0 has another hash" in fails(duel("other.jsonl", 2), copy)
    ok("run", "skirmish", "--seed", 1, "--log", "skirmish.jsonl")
    assert "a match of cards, expected skirmish" in fails("skirmish.jsonl", copy)


def test_a_changed_shuffle_fails_even_where_the_seat_would_see_no_difference():
    copy = copy_of(duel("full.jsonl", SEED, "--hidden"), 1, "--step", 0)
    [order] = [row["order"] for row in rows("full.jsonl")[:6] if row["type"] == "DeckShuffled"]
    changed, _ = forge("full.jsonl", "DeckShuffled", order=order[:10] + order[:9:-1])
    assert "DeckShuffled" in fails(changed, copy)
    with pytest.raises(Exception, match="step 0 has another hash"):
        check_copy(changed, copy)


def test_an_edited_copy_fails_at_its_line():
    lines = rows(copy_of(duel(), 1))
    place = next(at for at, row in enumerate(lines) if row["type"] == "DamageDealt")
    lines[place]["health"] += 1
    assert f"edited.jsonl:{place + 1}: " in fails("full.jsonl", write("edited.jsonl", sealed(lines)))
    unsealed = read("copy.jsonl").replace(b'"turn":2', b'"turn":9')
    assert "does not match" in fails("full.jsonl", write("edited.jsonl", unsealed))
    torn = read("copy.jsonl") + b'{"type":"Comm'
    assert "no whole step" in fails("full.jsonl", write("edited.jsonl", torn))


@pytest.mark.parametrize(("options", "words"), [(["--hidden"], "CardDrawn 4 has card"), ([], "the command is")])
def test_the_copy_of_another_seat_fails_when_it_is_relabelled(options, words):
    lines = rows(copy_of(duel("full.jsonl", SEED, *options), 2))
    lines[0]["seat"] = 1
    assert words in fails("full.jsonl", write("relabelled.jsonl", sealed(lines)))
    lines[0]["seat"] = 3
    assert "no such seat" in fails("full.jsonl", write("relabelled.jsonl", sealed(lines)))


def test_a_copy_that_goes_further_than_the_log_fails():
    ok("fork", duel(), "--step", 3, "-o", "short.jsonl")
    assert "this copy has a step 4" in fails("short.jsonl", copy_of("full.jsonl", 1))


def test_replay_and_why_open_a_copy_and_tell_what_the_full_log_tells_that_seat():
    copy = copy_of(duel("full.jsonl", SEED, "--hidden"), 2)
    assert ok("replay", copy) == ok("replay", "full.jsonl")
    for mode in "--events", "--json", "--commands":
        assert ok("replay", copy, mode) == ok("replay", "full.jsonl", mode, "--seat", 2)
    assert "Player 1 draws a card, face down" in ok("why", copy, 4)
    assert json.loads(ok("replay", copy, "--json", "--step", 0))["state"]["players"][0]["hand"] == [""] * 5
    for event in Log(copy):
        ok("why", copy, event.seq)


@pytest.mark.parametrize(
    "command",
    [
        ["verify"],
        ["resume"],
        ["resume", "--step", 1],
        ["fork", "--step", 1, "-o", "new.jsonl"],
        ["redact", "--seat", 2, "-o", "new.jsonl"],
        ["replay", "--seat", 2],
        ["impact"],
        ["audit", "feed.txt"],
    ],
)
def test_a_command_that_needs_the_full_log_says_so(command):
    copy, before = copy_of(duel(), 1), read("copy.jsonl")
    write("feed.txt", ok("replay", copy, "--feed"))
    result = cli(command[0], copy, *command[1:])
    assert (result.code, "the copy of seat 1, and this needs the full log" in result.err) == (2, True)
    assert (read(copy), Path("new.jsonl").exists()) == (before, False)


def test_redact_refuses_a_seat_that_is_not_there_and_leaves_no_file():
    assert "there is no seat 3, expected 1 to 2, or spectator" in refused("redact", duel(), "--seat", 3, "-o", "c")
    assert "or spectator" in refused("redact", "full.jsonl", "--seat", 0, "-o", "c")
    assert not Path("c").exists()
    assert "expected a seat's copy" in cli("verify", "full.jsonl", "--copy", "full.jsonl").err


def test_redact_refuses_a_game_that_has_a_view_and_does_not_say_what_is_secret():
    assert "view=" in install_pig()
    assert apart("run", "hog", "--seed", 1, "--log", "hog.jsonl").code == 0
    result = apart("redact", "hog.jsonl", "--seat", 1, "-o", "c")
    assert (result.code, "expected Seats.conceal" in result.err, Path("c").exists()) == (2, True, False)


def test_the_great_wizard_reports_for_one_seat_as_its_copy_does():
    match, heard, events = start("cards", seed=SEED, hidden=True, log="full.jsonl"), [], []
    wizard = GreatWizard(lambda opening: match.game.story.narration, heard.append)
    match.subscribe(for_seat(match.game, 1, wizard), catch_up=True)
    match.subscribe(for_seat(match.game, 1, events.append), catch_up=True)
    match.play_out()
    assert heard == [line.split(": ", 1)[1] for line in ok("replay", copy_of("full.jsonl", 1), "--events").splitlines()]
    assert str(SEED).encode() not in pickle.dumps(events)


@pytest.mark.parametrize("name", [*GAMES, "pig"])
def test_a_log_of_format_1_can_be_redacted(name):
    log = FROZEN.with_name("format_1") / f"{name}.jsonl"
    for seat in "spectator", *range(1, len(Log(log).opening.players) + 1):
        assert ok("replay", copy_of(log, seat)) == ok("replay", log)
        ok("verify", log, "--copy", "copy.jsonl")


@pytest.mark.parametrize("seat", [1, 2, "spectator"])
def test_the_frozen_copies_replay_and_verify(seat):
    """These files are never regenerated: every later version must open them."""
    copy = FROZEN / f"cards-{seat}.jsonl"
    assert ok("replay", copy) == (FROZEN / "cards.txt").read_text(encoding="utf-8")
    ok("verify", FROZEN / "cards.jsonl", "--copy", copy)


def guessed_draws(copy, names):
    """Try each card in each concealed draw of seat 1, until the step's hash in the full log fits."""
    guessed, previous, lines = [], None, []
    for row in rows(copy)[1:]:
        if row["type"] != "Commit":
            lines.append(row)
            continue
        played = [line["card"] for line in lines if line["type"] == "CardPlayed"]
        for name in names if previous and played else ():
            full = [line | {"card": name} if line.get("card") == "" else line for line in lines[1:]]
            guess = [previous, {"type": "Command", "text": played[0]}, *full]
            text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in guess)
            if full != lines[1:] and hashlib.sha256(text.encode()).hexdigest() == row.get("full"):
                guessed.append(name)
        previous, lines = {"type": "Commit", "step": row["step"], "hash": row.get("full")}, []
    return guessed


def test_the_hashes_in_a_copy_do_not_give_away_the_cards_that_others_draw():
    names = {row["card"] for row in rows(duel("short.jsonl", "7", "--hidden")) if row["type"] == "CardDrawn"}
    # A seed that can be guessed protects nothing, so its copy has every hash. That shows that the search works.
    assert guessed_draws(copy_of("short.jsonl", 2), names)
    copy = copy_of(duel("long.jsonl", SEED * 2, "--hidden"), 2)
    assert guessed_draws(copy, names) == []
    assert check_copy("long.jsonl", copy).step == Log("long.jsonl").at().step.number


def test_a_copy_without_the_hash_of_the_setup_fails():
    lines = [row | {"full": ""} if row["type"] == "Commit" else row for row in rows(copy_of(duel(), 1))]
    assert "step 0 has another hash" in fails("full.jsonl", write("bare.jsonl", sealed(lines)))
