"""SQL over logs: the tables hold exactly the events that `Log` gives."""

import csv
import gzip
import json
import os
import shutil
import signal
import sys
from pathlib import Path
from tempfile import gettempdir, mkdtemp
from typing import Literal

import attrs
import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourheroes.core import Game, InputError, Rules, Seats, load_game
from fourheroes.events import Event, Unit, Value
from fourheroes.events.arena import HeroDied, HeroMoved
from fourheroes.projections import Fold
from fourheroes.replays import Damage, Log, database, redact, save, start
from fourheroes.replays.sql.rows import ROWS_IN_A_LINE
from tests.helpers import (
    GAMES,
    PATIENCE,
    apart,
    cli,
    forge,
    install_pig,
    ok,
    played,
    read,
    rechain,
    refused,
    spawn,
    wait_until,
    write,
)
from tests.replays.test_older_rules import VERSIONS
from tests.unlisted import unlisted

UPGRADES = Path(__file__).parent / "upgrades"


def assert_tables_equal_the_logs(paths, kinds=None, jobs=1):
    """Load the tables of some kinds of event, or by default all tables, and compare them with what `Log` gives."""
    logs = [Log(path) for path in paths]
    connection = database(*paths, jobs=jobs, tables=kinds and ["matches", *(kind.__name__ for kind in kinds)])
    for game in {log.game for log in logs}:
        rows = [{"log": log.path, **row} for log in logs if log.game is game for row in log.rows()]
        for kind in kinds or game.events:
            table = connection.execute(f'SELECT to_json(t) FROM "{game.name}"."{kind.__name__}" t').fetchall()
            found = [json.loads(text) | {"type": kind.__name__} for (text,) in table]
            assert found == [row for row in rows if row["type"] == kind.__name__]
    summaries = connection.execute("SELECT log, events, finished, head FROM matches").fetchall()
    assert sorted(summaries) == sorted((log.path, len(log), log.outcome is not None, log.head) for log in logs)


def in_some_form(data, draw):
    """Return a log whole, or cut at any byte after its setup, and perhaps with CRLF or gzipped."""
    setup = data.index(b"\n", data.index(b'{"type":"Commit"'))
    data = data[: draw(st.none() | st.integers(setup, len(data)))]
    data = data.replace(b"\n", b"\r\n") if draw(st.booleans()) else data
    return gzip.compress(data) if draw(st.booleans()) else data


@pytest.mark.parametrize("name", [*GAMES, "pig", "kuhn", "tictactoe"])
@settings(max_examples=4)
@given(st.data())
def test_each_table_has_the_events_that_log_gives(name, data):
    folder, paths = mkdtemp(dir="."), []
    for number in range(2):
        match = played(name, seed=data.draw(st.integers(0, 1000)), **({"fights": 1} if name == "party" else {}))
        path = os.path.join(folder, f"{number}.jsonl")
        save(match, path)
        if match.game.has_secrets and data.draw(st.booleans()):
            redact(path, 1, path + ".copy")
            path += ".copy"
        paths.append(write(path, in_some_form(read(path), data.draw)))
    assert_tables_equal_the_logs(paths)
    assert_tables_equal_the_logs(paths, data.draw(st.lists(st.sampled_from(match.game.events), min_size=1, max_size=4)))


def test_a_table_of_a_long_log_has_each_event_with_its_step():
    ok("new", "arena", "--heroes", 100, "--rounds", 100, "--size", 60, "--seed", 1, "-o", "long.txt")
    ok("run", "arena", "long.txt", "--log", "long.jsonl")
    assert sum(isinstance(event, HeroMoved) for event in Log("long.jsonl")) > 2 * ROWS_IN_A_LINE
    assert_tables_equal_the_logs(["long.jsonl"], [HeroMoved, HeroDied])


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr("fourheroes.replays.sql.table_loader.BATCH_BYTES", 500)


@pytest.mark.parametrize("jobs", [1, 2])
def test_rows_that_are_inserted_in_many_batches_stay_in_order(small_batches, jobs):
    paths = [f"{number}.jsonl" for number in range(6)]
    for number, path in enumerate(paths):
        save(played("arena" if number % 3 else "cards", seed=number), path)
    assert_tables_equal_the_logs(paths, jobs=jobs)


def test_damage_after_the_first_batches_is_an_error_and_leaves_no_temporary_file(small_batches, duel, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", mkdtemp(dir=os.getcwd()))
    sound = [shutil.copy(duel, f"{number}.jsonl") for number in range(8)]
    forged, line = forge(duel, "AbilityHit", damage="5")
    with pytest.raises(Damage, match=rf"^forged.jsonl:{line}: AbilityHit.damage"):
        database(sound, forged, tables=["AbilityHit"], jobs=2)
    assert os.listdir(gettempdir()) == []


def test_the_settings_for_loading_do_not_stay_on_the_connection(duel):
    connection = database(duel)
    threads = "SELECT current_setting('threads')"
    assert connection.execute(threads).fetchall() == duckdb.connect().execute(threads).fetchall()
    # A cursor has a transaction of its own, so it sees only what is committed.
    assert connection.cursor().execute("SELECT count(*) FROM HeroMoved").fetchall() == [(1,)]


def with_upgrades(name):
    """Return a later version of a game. Its upgrade changes each event that has a cause, so that a test can see it."""
    game = load_game(name)
    upgrades = {game.rules.version: lambda event: event | {"cause": 0} if event.get("cause") else event}
    return attrs.evolve(game, rules=attrs.evolve(game.rules, version=game.rules.version + 1, upgrades=upgrades))


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=3)
@given(st.data())
def test_each_table_has_the_upgraded_events(name, data):
    path = os.path.join(mkdtemp(dir="."), "old.jsonl")
    save(played(name, seed=data.draw(st.integers(0, 1000)), **({"fights": 1} if name == "party" else {})), path)
    write(path, in_some_form(read(path), data.draw))
    with unlisted(with_upgrades(name)):
        assert {event.cause for event in Log(path)} <= {None, 0}
        assert_tables_equal_the_logs([path])
        assert_tables_equal_the_logs([path], [type(Log(path)[1])])


def test_a_renamed_event_is_in_the_table_of_its_new_name():
    install_pig(*VERSIONS[3])
    sql = "SELECT count(*) AS rolls, count(*) FILTER (bust) AS busts FROM DieThrown GROUP BY log"
    stored = read(UPGRADES / "version-1.jsonl")
    expected = {"rolls": stored.count(b'"DieRolled"'), "busts": stored.count(b'"face":1')}
    assert json.loads(apart("query", sql, shutil.copytree(UPGRADES, "logs"), "--json").out) == [expected] * 3


class Place(Value):
    row: int
    col: int | None


class Units(Event):
    step: int
    Log: str
    select: tuple[Place, ...]
    pairs: tuple[tuple[str, int], ...]
    cell: tuple[int, int]
    side: Literal["left", "right"] | None
    mixed: Literal[1, "all"]
    nothing: Value
    unit: Unit | None
    UNIT: bool


def test_a_plug_ins_columns_follow_from_its_annotations():
    def decide(state, command, dice):
        yield Units(7, "mine", (Place(1, None),), (("a", 2**53 - 1),), (3, 4), None, "all", Value(), None, True)

    seats = Seats(count=1, to_move=lambda state: 1, legal=lambda state: ["go"])
    game = Game(
        name='odd "one"', events=[Units], initial=lambda _: 0, fold=Fold(), rules=Rules(decide=decide), seats=seats
    )
    with unlisted(game):
        with start(game, log="odd.jsonl") as match:
            match.play("go")
        connection = database("odd.jsonl")
    types = {name: kind for name, kind, *_ in connection.execute("DESCRIBE event_Units").fetchall()}
    assert types == {
        **{"log": "VARCHAR", "step": "BIGINT", "seq": "BIGINT", "cause": "BIGINT"},
        **{"event_step": "BIGINT", "event_Log": "VARCHAR", "select": 'STRUCT("row" BIGINT, col BIGINT)[]'},
        **{"pairs": "JSON[]", "cell": "BIGINT[]", "side": "VARCHAR", "mixed": "JSON", "nothing": "JSON"},
        **{"unit": "BIGINT", "event_UNIT": "BOOLEAN"},
    }
    fields = 7, "mine", [{"row": 1, "col": None}], [f'["a",{2**53 - 1}]'], [3, 4], None, '"all"', "{}", None
    assert connection.execute("FROM event_Units").fetchall() == [("odd.jsonl", 1, 1, None, *fields, True)]


def rows(sql, *paths):
    return json.loads(ok("query", sql, *paths, "--json"))


def test_the_command_prints_a_table_or_json(duel):
    sql = "SELECT name, sum(damage) AS damage FROM AbilityHit JOIN units USING (log) WHERE unit = attacker"
    sql += " AND AbilityHit.step = 1 GROUP BY ALL ORDER BY name"
    assert ok("query", sql, duel) == "name           damage\nKnight 0          357\nPyromancer 1      600\n"
    assert rows(sql, duel) == [{"name": "Knight 0", "damage": 357}, {"name": "Pyromancer 1", "damage": 600}]
    assert rows("-- a comment\nFROM HeroDied WHERE false", duel) == []


def test_without_sql_it_lists_the_tables(duel):
    assert "HeroMoved\n    log VARCHAR, step BIGINT, seq BIGINT, cause BIGINT, hero BIGINT," in ok("query", duel)
    assert {"table": "units", "column": "name", "type": "VARCHAR"} in json.loads(ok("query", duel, "--json"))
    assert len(rows("SHOW TABLES", duel)) == len(Log(duel).game.events) + 2


def test_with_several_games_each_is_a_schema(duel):
    ok("run", "cards", "--seed", 1, "--log", "cards.jsonl")
    assert rows("SELECT game FROM matches ORDER BY game", ".") == [{"game": "arena"}, {"game": "cards"}]
    assert rows("SELECT count(*) AS moves FROM arena.HeroMoved", ".") == [{"moves": 1}]
    assert "put the game before a table, as in arena." in refused("query", "FROM HeroMoved", ".")
    assert "\narena.HeroMoved\n" in ok("query", ".")


@pytest.mark.parametrize("name", ["it's\"; DROP TABLE matches; --", "a*[1]?.jsonl", "game=x/log", "é\n.jsonl"])
def test_a_file_name_stays_text(duel, name):
    os.renames(duel, f"logs/{name}")
    assert rows("SELECT log, game FROM matches", "logs") == [{"log": f"logs/{name}", "game": "arena"}]


def test_a_players_name_stays_text_in_csv_and_is_exact_in_parquet():
    ok("run", "cards", "--seed", 1, "--players", "@SUM(A1)=greedy,Bo=greedy", "--log", "cards.jsonl")
    sql = 'SELECT name AS "=name", -1 AS negative, NULL AS nothing FROM units WHERE unit = 0'
    assert ok("query", sql, "cards.jsonl", "-o", "rows.csv") == ""
    assert list(csv.reader(read("rows.csv").decode().splitlines())) == [
        ["'=name", "negative", "nothing"],
        ["'@SUM(A1)", "-1", ""],
    ]
    ok("query", sql, "cards.jsonl", "-o", "rows.parquet")
    assert duckdb.connect().execute("FROM 'rows.parquet'").fetchall() == [("@SUM(A1)", -1, None)]
    assert "--force" in refused("query", sql, "cards.jsonl", "-o", "rows.parquet")


def test_rows_from_a_private_log_are_private(duel):
    os.chmod(duel, 0o600)
    ok("query", "FROM matches", duel, "-o", "rows.csv")
    assert os.stat("rows.csv").st_mode & 0o777 == 0o600


def test_ctrl_c_stops_a_long_query(duel):
    sql = "COPY (SELECT 1) TO 'started.csv'; SELECT sum(hash(i)) FROM range(1000000000000) t(i), matches"
    with spawn("query", sql, duel) as process:
        try:
            wait_until(Path("started.csv").exists)
            process.send_signal(signal.SIGINT)
            assert "".join(process.communicate(timeout=PATIENCE)).strip() == ""
            assert process.returncode == 130
        finally:
            process.kill()


def test_a_question_about_the_tables_sees_them_all(duel):
    sql = (
        "SELECT count(*) AS _row FROM information_schema.tables WHERE table_schema = 'arena' AND table_name <> 'units'"
    )
    assert rows(sql, duel) == [{"_row": len(Log(duel).game.events) + 1}]


def test_a_torn_write_is_noted_once(duel):
    write(duel, read(duel)[:-20])
    code, out, err = cli("query", "SELECT 1 AS one", duel)
    assert (code, out) == (0, "one\n  1\n")
    assert err.count("a torn write follows the last whole step") == 1


def test_a_damaged_log_is_an_error_that_names_it(duel):
    forged, line = forge(duel, "AbilityHit", damage="5")
    assert refused("query", "FROM AbilityHit", ".").splitlines()[-1].startswith(f"{forged}:{line}: AbilityHit.damage")
    write(forged, read(duel).replace(b'"round":3', b'"round":4'))
    with pytest.raises(Damage, match=r"^forged.jsonl:\d+: the hash"):
        database(duel, forged, tables=["units"])


def test_of_two_faults_in_a_log_the_first_is_named(duel):
    forged, line = forge(duel, "AbilityHit", damage="5")
    write(forged, read(forged).replace(b'"round":3', b'"round":4'))
    with pytest.raises(Damage, match=rf"^forged.jsonl:{line}: AbilityHit.damage"):
        database(forged, tables=["AbilityHit"])


def test_a_match_is_not_finished_if_a_step_follows_its_ending(duel):
    step, seq = len(list(Log(duel).steps())), len(Log(duel))
    more = [
        b'{"type":"Command","text":"__"}',
        b'{"type":"RoundStarted","seq":%d,"round":9}' % seq,
        b'{"type":"Commit","step":%d,"hash":""}' % step,
    ]
    log = write("longer.jsonl", rechain([*read(duel).splitlines(), *more]))
    assert Log(log).outcome is None
    assert database(log, tables=["matches"]).sql("SELECT finished FROM matches").fetchall() == [(False,)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["SELEC 1", "duel.jsonl"], "syntax error"),
        (["SELECT nope FROM HeroDied", "duel.jsonl"], "nope"),
        (["FROM logs JOIN matches USING (log)", "duel.jsonl"], "without SQL, lists the tables"),
        (["SELECT error('stop') FROM matches", "duel.jsonl", "-o", "rows.csv"], "stop"),
        (["FROM matches"], "Name the logs"),
        (["FROM matches", "duel.jsonl", "-o", "rows.xlsx"], ".csv or .parquet"),
        (["FROM matches", "missing"], "missing:1: no such file"),
    ],
)
def test_a_bad_query_gets_a_message_and_writes_nothing(duel, arguments, words):
    assert words in refused("query", *arguments)
    assert sorted(os.listdir()) == ["duel.jsonl", "duel.txt"]


def test_an_unknown_table_and_a_missing_extra_get_a_message(duel, monkeypatch):
    with pytest.raises(InputError, match="there is no table HeroDead, expected some of matches, units"):
        database(duel, tables=["HeroDead"])
    monkeypatch.setitem(sys.modules, "duckdb", None)
    assert "extra [sql]" in refused("query", duel)
