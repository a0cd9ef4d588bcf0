import csv
import inspect
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sandtable

ROOT = Path(__file__).parents[2]
STUDY = """
trials = 200
units = {guard = {}, horde = {ancestry = "orc"}, bows = {type = "ranged", ranged = "longbow"}}
armies = {town = {units = "guard, bows"}, camp = {units = "2 x horde"}}
fighters = {ana = {}, bo = {}}
audit.builds = 400
balance = {max_changes = 1, price_battles = 300}
search.battles = 2000
campaign = {cycles = 3, treasury = 1000, force = "guard"}
"""
PAIR = {"units": {"guard": {}, "horde": {"ancestry": "orc"}}}

# The same question as the command line's words, and as a call.
QUESTIONS = {
    "run": ("s.toml --seed 4", lambda: sandtable.run("s.toml", seed=4)),
    "duel": ("guard elf --study s.toml --first b --method exact",
             lambda: sandtable.duel("guard", "elf", study="s.toml", first="b", method="exact")),
    "check": ("s.toml --update", lambda: sandtable.check("s.toml", update=True, baseline="other")),
    "advise": ("s.toml --trials 300", lambda: sandtable.advise("s.toml", trials=300)),
    "balance": ("s.toml --ancestry orc --tier 1",
                lambda: sandtable.balance("s.toml", ancestry="orc", tier=1)),
    "prices": ("s.toml --pin guard=100 --battles 200",
               lambda: sandtable.prices("s.toml", pin={"guard": 100}, battles=200)),
    "loadouts": ("s.toml --budget 12000 --from guard --battles",
                 lambda: sandtable.loadouts("s.toml", budget=12000, from_="guard", battles=True)),
    "audit": ("s.toml --trials 20", lambda: sandtable.audit("s.toml", trials=20)),
    "sweep": ("s.toml --vary ancestries.orc.health=10..12 --vary units.guard.armor=none,heavy",
              lambda: sandtable.sweep("s.toml", vary={"ancestries.orc.health": range(10, 13),
                                                      "units.guard.armor": ["none", "heavy"]})),
    "campaign": ("s.toml --set campaign.income=70",
                 lambda: sandtable.campaign("s.toml", set={"campaign.income": 70})),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "s.toml").write_text(STUDY)
    monkeypatch.chdir(tmp_path)


def program(*words):
    return subprocess.run(["sandtable", *words], capture_output=True, text=True, check=True).stdout


def assert_same_cell(text, value, cell):
    """One cell as a CSV file, JSON and a data frame have it."""
    if value is None:
        assert text == "" and pd.isna(cell)
    elif isinstance(value, bool):
        assert text == str(value).lower() and cell == value
    elif isinstance(value, str):
        assert text.removeprefix("'") == value == cell
    else:
        assert float(text) == value == pytest.approx(cell, rel=1e-9, abs=1e-12)


@pytest.mark.parametrize("command", QUESTIONS)
def test_command_line_json_and_python_give_the_same_numbers(command):
    words, call = QUESTIONS[command]
    printed = json.loads(program(command, *words.split(), "--json", "--out", "out"))
    answer = call()
    assert {file.stem for file in Path("out").glob("*.csv")} == set(printed["tables"])
    assert set(answer.tables) == set(printed["tables"]) != set()
    assert json.loads(answer.to_json())["tables"] == printed["tables"]
    for name, objects in printed["tables"].items():
        with open(f"out/{name}.csv", newline="") as file:
            header, *rows = csv.reader(file)
        frame = answer.tables[name]
        assert list(frame.columns) == header
        for row, values, cells in zip(rows, objects, frame.to_dict("records"), strict=True):
            for column, text in zip(header, row, strict=True):
                assert_same_cell(text, values[column], cells[column])


def test_commands_without_reports_print_the_same():
    assert sandtable.units("s.toml").summary == program("units", "s.toml")
    assert sandtable.rules().summary == program("rules")
    replay = sandtable.replay("s.toml", matchup="guard vs horde", trial=3)
    words = ["replay", "s.toml", "--matchup", "guard vs horde", "--trial", "3"]
    assert replay.summary == program(*words)
    assert replay.to_json() == program(*words, "--json")


def test_every_command_and_flag_has_its_function_and_keyword():
    listed = program("--help").split("Commands:\n")[1].split("\n\n")[0]
    commands = re.findall(r"^  ([a-z]+)", listed, re.MULTILINE)
    assert len(commands) >= 12
    of_the_terminal = {"help", "version", "json", "quiet", "mpi", "resume"}
    for command in commands:
        function = getattr(sandtable, command)
        keywords = {name.rstrip("_") for name in inspect.signature(function).parameters}
        flags = re.findall(r"^  --([a-z-]+)", program(command, "--help"), re.MULTILINE)
        assert {flag.replace("-", "_") for flag in flags} <= (
            keywords | of_the_terminal | set(sandtable.Options.__annotations__))
        assert function.__doc__


def test_a_study_may_be_a_path_a_dict_or_a_data_frame():
    Path("pair.csv").write_text("name,ancestry,weapon_tier,qualities\nguard,,,\n"
                                'horde,orc,2,"charge, brace"\n')
    horde = {"ancestry": "orc", "weapon_tier": np.int64(2), "qualities": ("charge", "brace")}
    frame = pd.DataFrame([{"name": "guard"}, {"name": "horde", **horde}])
    expected = sandtable.run(Path("pair.csv"), trials=1e3).tables["win_rates"]
    for study in (frame, frame.set_index("name"), {"units": {"guard": {}, "horde": horde}},
                  {"include": [Path("pair.csv")]}):
        assert sandtable.run(study, trials=1e3).tables["win_rates"].equals(expected)
    assert expected["trials"].dtype == np.int64


def test_values_of_set_keep_their_types():
    study = {"units": {"true": {}, "St. Ives": {}, "12": {}}}
    for name in study["units"]:
        answer = sandtable.units(study, set={"units": {name: {"armor": "heavy"}}})
        assert answer.tables["units"].set_index("unit")["defense"].idxmax() == name


def test_nothing_is_written_unless_it_is_named():
    sandtable.run(PAIR)
    baseline = sandtable.check(PAIR, update=True, baseline="b.toml", files={"b.toml": ""}).files
    assert sandtable.check(PAIR, baseline="b.toml", files=baseline).passed
    assert os.listdir() == ["s.toml"]
    sandtable.run(PAIR, out="here")
    sandtable.init("new")
    assert Path("here/report.html").read_text() == sandtable.run(PAIR).to_html()
    with pytest.raises(sandtable.InputError, match="exists already"):
        sandtable.init("new")


def test_a_dicts_baseline_has_to_be_named():
    with pytest.raises(sandtable.InputError, match="baseline="):
        sandtable.check(PAIR, update=True)
    assert os.listdir() == ["s.toml"]


def test_out_spares_the_users_files():
    Path("units.csv").write_text("name\nguard\nhorde\n")
    with pytest.raises(sandtable.InputError, match="this is an input"):
        sandtable.run("units.csv", out=".")
    with pytest.raises(OSError):
        sandtable.run(PAIR, out="units.csv/below")
    assert Path("units.csv").read_text() == "name\nguard\nhorde\n"


def test_bad_input_lists_its_problems():
    Path("bad.toml").write_text("[units.a]\narmor = 'hevy'\n[units.b]\nancestry = 'ork'\n")
    with pytest.raises(sandtable.InputError) as raised:
        sandtable.run("bad.toml")
    problems = pickle.loads(pickle.dumps(raised.value)).problems
    assert [(problem.file, problem.line, problem.key) for problem in problems] == [
        ("bad.toml", 2, "units.a.armor"), ("bad.toml", 4, "units.b.ancestry")]
    assert 'did you mean "orc"' in str(raised.value).splitlines()[1]
    with pytest.raises(ValueError, match="did you mean trials"):
        sandtable.run(PAIR, trails=5)
    with pytest.raises(KeyError, match="win_rates"):
        sandtable.run(PAIR).tables["wins"]


def test_an_answer_shows_itself_and_names_stay_text():
    answer = sandtable.run({"units": {"<b>&co": {}, "horde": {}}}, method="exact", trials=5)
    shown = answer._repr_html_()
    assert "<table" in shown and "&lt;b&gt;&amp;co" in shown and "<b>" not in shown
    assert "no effect with method=&quot;exact&quot;" in shown
    assert "<b>&co" in repr(answer)


def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work():
    # The timer's thread can send the signal only if the work lets go of the interpreter.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        sandtable.run(PAIR, trials=1e12, out="out")
    assert not Path("out").exists() or os.listdir("out") == []


DAEMON = """
import atexit, sys, threading, time
atexit.register(lambda: print(len(sandtable.units(PAIR).tables["units"])))
import sandtable
PAIR = {"units": {"guard": {}, "horde": {"ancestry": "orc"}}}
begun = threading.Event()

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)  # The daemon wakes while the interpreter is being taken down.
sys.modules["slow_to_go"] = SlowToGo()

def long_call():
    sandtable.run(PAIR, trials=1e12, out="out", progress=lambda share: begun.set())

def in_progress():
    def stay(share):
        begun.set()
        while True:
            time.sleep(0.01)
    sandtable.run(PAIR, trials=1e12, out="out", progress=stay)

def short_calls():
    while True:
        sandtable.units(PAIR)
        begun.set()

threading.Thread(target=globals()[sys.argv[1]], daemon=True).start()
begun.wait()
"""


@pytest.mark.parametrize("work", ["long_call", "in_progress", "short_calls"])
def test_python_exits_cleanly_with_a_daemon_thread_inside_a_call(work):
    ended = subprocess.run([sys.executable, "-c", DAEMON, work], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr, ended.stdout) == (0, "", "2\n")
    assert not Path("out").exists() or os.listdir("out") == []


def test_progress_is_told_and_can_cancel():
    def stop_once_begun(share):
        if share > 0:
            raise TimeoutError(share)

    with pytest.raises(TimeoutError) as raised:
        sandtable.run(PAIR, trials=1e12, progress=stop_once_begun)
    assert 0 < raised.value.args[0] < 1


def test_the_manuals_examples_run():
    os.symlink(ROOT / "configs", "configs")
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_a_battle_is_stepped_copied_and_saved(tmp_path):
    battle = sandtable.Battle(ROOT / "configs/tonight.toml", set={"matchups.ford.first": "a"})
    shots = [it for it in battle.legal_actions("a3") if it.action == "shoot" and it.to == "C8"]
    assert "a3 shoot b4" in map(str, shots) and battle.to_act == "a"
    before, twin = battle.units, battle.copy()

    battle.apply("a3 shoot b4", dice=[])
    assert battle.wanted_roll == "d20 for a3's attack" and battle.legal_actions() == []
    battle.roll(20)
    assert battle.units.left["b4"] < twin.units.left["b4"] == 28
    assert battle.odds(4000)["a"] > twin.odds(4000)["a"]
    with pytest.raises(sandtable.InputError, match="other side's turn"):
        battle.apply("b1 stay")

    battle.save(tmp_path / "game.toml")
    with pytest.raises(FileExistsError):
        twin.save(tmp_path / "game.toml")
    assert sandtable.Battle(tmp_path / "game.toml").units.equals(battle.units)
    battle.undo()
    assert battle.units.equals(before)
    battle.apply(battle.advice(trials=300).tables["advice"].words[0])


@pytest.mark.parametrize("system", ["d20", "3d6"])
def test_a_function_plays_a_side(system):
    asked = []

    def idler(battle):
        asked.append(battle.to_act)
        return "end" if system == "d20" else battle.legal_actions()[0]

    battle = sandtable.Battle(ROOT / "configs/tonight.toml", system=system)
    outcome = battle.play(a=idler)
    assert set(asked) == {"a"} and outcome == battle.outcome and battle.to_act is None
    assert system == "3d6" or outcome == "b_win"
