"""Opens each report.html and replay.html in a browser."""

import base64
import csv
import re
import subprocess
from pathlib import Path

import browsers
import pytest
from selenium.webdriver import Keys
from visitor import Visitor

CONFIGS = Path(__file__).parents[2] / "configs"
PAGES = {
    "run": (10, ["run", "showcase.toml", "--trials=20000"]),
    "duel": (6, ["duel", "hold", "hold", "--method=exact"]),
    "balance": (5, ["balance", "homebrew.toml", "--ancestry=minotaur", "--trials=200",
                    "--set=balance.max_changes=1"]),
    "setting": (6, ["balance", "homebrew.toml", "--ancestry=minotaur,wight,dragon", "--trials=20",
                    "--quality=poison,healer", "--set=balance.max_changes=1", "--system=d20,3d6"]),
    "encounter": (2, ["encounter", "tonight.toml", "--against=party", "--score=0.65",
                      "--set=search.battles=2000", "--trials=300"]),
    "loadouts": (4, ["loadouts", "--trials=100"]),
    "sweep": (1, ["sweep", "sweep.toml", "--vary=ancestries.orc.health=8..20",
                  "--vary=units.orcs.armor=unarmored,light"]),
    "rulings": (1, ["sweep", "showcase.toml", "--rulings"]),
    "audit": (4, ["audit", "--set=audit.builds=800", "--trials=300"]),
    "battle": (14, ["run", "battle.toml", "--trials=300", "--play=as_written"]),
    "personal": (3, ["run", "personal.toml", "--method=exact"]),
    "armies": (6, ["loadouts", "--budget=30000", "--trials=100", "--battles",
                   "--set=search.battles=2000"]),
    "prices": (4, ["prices", "prices.toml", "--battles=400", "--system=d20,3d6"]),
    "campaign": (7, ["campaign", "campaign.toml", "--trials=300"]),
    "review": (1, ["review", "../tests/formats/game-1.toml", "--upto=25", "--trials=100"]),
    "check": (1, ["check", "showcase.toml", "--set=ancestries.orc.morale=5"]),
    "guard": (2, ["check", "../tests/formats/guard-2.toml", "--trials=100",
                  "--set=rules.d20.melee.two_handed.damage=4"]),
}
SIEGE = ["replay", "siege.toml", "--play=as_written"]


def sandtable(folder, *arguments):
    run = subprocess.run(["sandtable", *arguments, "--out", folder], cwd=CONFIGS, text=True,
                         capture_output=True)
    assert run.returncode <= 1, run.stderr


def open_page(browser, folder, arguments, width=1200, hand="mouse"):
    file = folder / f"{arguments[0] if arguments[0] in ('replay', 'cards') else 'report'}.html"
    if not file.exists():
        sandtable(folder, *arguments)
    browsers.resize(browser, width)
    browser.get(file.as_uri())
    page = Visitor(browser, hand)
    page.one("h1")
    return page


@pytest.fixture
def example(browser, tmp_path_factory):
    return lambda name, *manner: open_page(browser, tmp_path_factory.getbasetemp() / name,
                                           PAGES[name][1], *manner)


def roster_of(folder, count):
    roster = folder / "roster.csv"
    roster.write_text("name,veterancy,weapon tier\n" + "".join(
        f"The company of the long road to unit {i},{1 + i % 5},{1 + i // 50}\n"
        for i in range(count)))
    return roster


def rows_of(report):
    with report.open(newline="") as lines:
        return list(csv.DictReader(lines))


@pytest.mark.parametrize("width", [1200, 390])
@pytest.mark.parametrize("name", PAGES)
def test_every_chart_is_drawn_within_the_width(example, name, width):
    page = example(name, width)
    page.until(lambda: len(page.all(".chart")) == len(page.all(
        ".chart:has(.marks path[d^=M], .bar, .point, canvas)")))
    page.look(f"report-{name}")
    assert len(page.all(".chart")) == PAGES[name][0]
    assert "Method: " in page.text() and not re.search("NaN|undefined", page.text())


@pytest.mark.parametrize("hand", ["mouse", "touch", "keyboard"])
@pytest.mark.parametrize("chart", [".plot", ".rows"])
def test_a_tip_shows_for_any_hand(example, chart, hand):
    page = example("loadouts", 390 if hand == "touch" else 1200, hand)
    if hand == "keyboard":
        page.focus(page.one(chart))
        page.keys(Keys.RIGHT)
    else:
        page.stroke(page.one(chart), (0.7, 0.2))
    page.sees("%", ".tip")


def test_a_chosen_fight_comes_into_view_and_survives_turning_the_phone(example, browser,
                                                                       tmp_path_factory):
    page = example("run", 390, "touch")
    page.press("3d6")
    page.stroke(page.one(".squares"), (0.01, 0.99))
    title = page.texts("#matchup h3")[0]
    assert title.startswith("3d6: ") and "Peasant levy" in title
    assert 0 <= page.script("return document.querySelector('#matchup h3')"
                            ".getBoundingClientRect().bottom") <= 900
    row = next(row for row in rows_of(tmp_path_factory.getbasetemp() / "run/win_rates.csv")
               if f"{row['system']}: {row['matchup']}" == title)
    troops = re.search(r"Troops lost\s+(\S+)", page.text(".losses"))[1]
    assert float(troops) == pytest.approx(float(row["a_mean_troops_lost"]), abs=0.06)
    browsers.resize(browser, 900, 390)
    page.until(lambda: page.script("return innerWidth") == 900)
    assert page.texts("#matchup h3")[0] == title


def test_a_pair_is_found_in_either_order(example):
    page = example("run")
    for own, enemy in (("Dragon", "Knights"), ("Knights", "Dragon")):
        page.pick("Show", own)
        page.pick("Against", enemy)
        assert page.texts("#matchup h3") == ["d20: Dragon vs Knights", "3d6: Dragon vs Knights"]


def test_a_pair_that_meets_twice_has_one_score(browser, tmp_path):
    study = tmp_path / "twice.toml"
    study.write_text("""systems = ["d20"]
        units = {elves = {type = "ranged", ranged = "longbow"}, orcs.ancestry = "orc", men = {}}
        matchups = [{a = "elves", b = "orcs", distance = 40}, {a = "men", b = "orcs"},
                    {a = "orcs", b = "elves", distance = 1}]""")
    page = open_page(browser, tmp_path, ["run", study, "--method=exact"], hand="keyboard")
    far, _, near = (float(row["a_score"]) for row in rows_of(tmp_path / "win_rates.csv"))
    mean = round(100 * (far + 1 - near) / 2)
    assert {str(mean), str(100 - mean)} <= set(page.texts(".squares span"))
    page.pick("Show", "elves")
    assert page.texts("#matchup h3") == ["d20: elves vs orcs", "d20: orcs vs elves"]


def test_a_table_sorts_by_its_numbers_with_empty_cells_last(example):
    page = example("run")
    for first in ("Paladins", "Peasant levy"):
        page.press("cost")
        assert page.texts("tbody td")[0] == first

    page = example("loadouts")
    page.press("options.csv")
    for _ in ("descending", "ascending"):
        page.press("worth_it_at")
        prices = page.texts("details tbody td:last-child")
        assert prices[0] != "" and prices[-1] == ""


def test_the_whole_frontier_is_listed_and_can_be_filtered(example, tmp_path_factory):
    page = example("loadouts")
    rows = rows_of(tmp_path_factory.getbasetemp() / "loadouts/loadouts.csv")
    builds = [row["build"] for row in rows if row["system"] == "d20" and row["frontier"] == "true"]
    cells = "[aria-label='the frontier in d20'] td:first-child"
    assert len(builds) > 20 and page.texts(cells) == builds
    page.type("Filter the frontier in d20", "CAVALRY")
    page.until(lambda: page.texts(cells) == [build for build in builds if "cavalry" in build])


def test_many_units_are_all_ranked_and_the_page_says_what_it_leaves_out(browser, tmp_path):
    page = open_page(browser, tmp_path, ["run", roster_of(tmp_path, 201), "--trials=50"])
    assert (tmp_path / "report.html").stat().st_size < 12e6
    page.sees("201 rows", ".findings")
    page.sees("only the first 20,000 of 20,100 match-ups")
    page.press("With names")
    names = page.texts(".matrix .names span")
    assert len({name.rsplit(" ", 1)[0] for name in names}) == 201
    page.pick("Show", "The company of the long road to unit 70")
    page.pick("Against", "The company of the long road to unit 71")
    page.sees("distributions are left out", "#matchup")
    page.look("report-many-units")


def test_a_check_draws_its_failures_however_many_passes_come_first(browser, tmp_path):
    roster = roster_of(tmp_path, 70)
    sandtable(tmp_path, "check", roster, "--update", "--method=sample", "--trials=300")
    page = open_page(browser, tmp_path / "out", [
        "check", roster, "--method=sample", "--trials=300",
        '--set=units."The company of the long road to unit 9".level=30'])
    failures = sum(row["status"] == "fail" for row in rows_of(tmp_path / "out/check.csv"))
    page.sees(f"{failures:,} of ")
    assert all("unit 9" in name for name in page.texts(".rows .name"))
    page.sees("check.csv, of which this page has only part")


def test_nine_long_plans_are_all_drawn_in_colours_of_their_own(browser, tmp_path):
    study = tmp_path / "plans.toml"
    study.write_text('units.guard = {}\n[campaign]\ncycles = 1000\nforce = "guard"\n' + "".join(
        f"plans.p{i}.income = {1000 * i}\n" for i in range(9)))
    page = open_page(browser, tmp_path, ["campaign", study])
    colours = page.script("return [...document.querySelector('.marks').children]"
                          ".map((line) => getComputedStyle(line).fill)")
    assert len(set(colours)) == 9
    page.sees("one cycle in 17")


def test_a_unit_that_a_log_axis_cannot_hold_is_named_under_the_prices(browser, tmp_path):
    study = tmp_path / "odd.toml"
    study.write_text("""systems = ["d20"]
        ancestries.statue = {like = "human", effects = ["reduction 99"]}
        [units]
        "<u>levy</u>" = {cost = 0}
        spears = {melee = "shield"}
        orcs = {ancestry = "orc"}
        statue = {ancestry = "statue"}""")
    page = open_page(browser, tmp_path, ["prices", study, "--battles=200"], hand="keyboard")
    page.sees("Not drawn in d20: <u>levy</u>, with cost 0 gp, price ")
    page.sees("Not drawn in d20: statue, with cost 5,000 gp, no price")
    page.sees("statue (no score)", ".rows")
    page.focus(page.one(".plot"))
    page.keys(Keys.RIGHT)
    page.sees("spears\ncost ", ".tip")
    assert not re.search("NaN|Infinity", page.one("main").get_property("innerHTML"))
    page.look("report-odd-prices")


def test_a_check_draws_the_prices_that_it_guards(browser, tmp_path):
    study = tmp_path / "guarded.toml"
    study.write_text("""systems = ["d20"]
        units = {men = {}, elves.ancestry = "elf", orcs.ancestry = "orc"}
        prices = {battles = 400, size = 4}
        check.guard = ["prices"]""")
    sandtable(tmp_path, "check", study, "--update")
    page = open_page(browser, tmp_path / "out", ["check", study, "--set=ancestries.orc.health=40"])
    page.sees("Each unit's price")
    page.look("report-guarded-prices")


def test_equal_aims_are_not_a_best_aim(browser, tmp_path):
    study = tmp_path / "giants.toml"
    study.write_text("fighters = {x = {con = 7, ov = 90}, y = {con = 7, ov = 90}}")
    page = open_page(browser, tmp_path, ["run", study, "--method=exact"])
    page.sees("x does equally well wherever it aims.")
    assert not page.all(".aims .best")


@pytest.mark.parametrize("width, hand", [(1200, "keyboard"), (390, "touch")])
def test_a_replay_steps_through_the_battle(browser, tmp_path, width, hand):
    page = open_page(browser, tmp_path, SIEGE, width, hand)
    assert len(page.all(".piece")) == 11 and "advances" not in page.text(".story")
    for words in ("a: horde", "b: garrison", "★ the objective", "wall: can be battered down"):
        page.sees(words, ".legend")
    assert "open" not in page.text(".legend")
    page.point_at_tile("G3")
    page.sees("G3: b2 guard, health 32 of 32", ".readout")

    page.press("Next")
    page.sees("advances", ".story")
    page.script("document.querySelector('.story').scrollTop = 999")
    page.press("Next")
    page.sees("After round 2")
    assert page.script("return document.querySelector('.story').scrollTop") == 0
    page.look("replay")
    browsers.resize(browser, 900, 390)
    page.until(lambda: page.script("return innerWidth") == 900)
    page.sees("After round 2")


def test_forty_a_side_can_be_read_on_a_phone(browser, tmp_path):
    study = tmp_path / "forty.toml"
    study.write_text('units.foot = {}\narmies = {x.units = "40 x foot", y.units = "40 x foot"}')
    page = open_page(browser, tmp_path, ["replay", study], 390, "touch")
    label_height = "return document.querySelector('.piece text').getBoundingClientRect().height"
    assert page.script(label_height) >= 10 and len(page.all(".roster li")) == 80
    page.look("replay-forty")
    page.press("Fit")
    page.until(lambda: page.script("return document.querySelector('.ground').scrollWidth") <= 390)


def test_names_stay_text(browser, tmp_path):
    names = ["</script><u>x</u>", "=1+1", "\x1b[2J", "<!--<script>", "{{answer}}", "__proto__",
             "constructor"]
    roster = tmp_path / "roster.csv"
    roster.write_text("name,veterancy\n" + "".join(f"{n},{i % 5}\n" for i, n in enumerate(names)))
    page = open_page(browser, tmp_path, ["run", roster, "--trials=100"])
    assert not page.all("u")
    for name in names:
        assert name.replace("\x1b", "\\u001B") in page.text()
    page.look("report-names")


def test_the_page_carries_the_licence_of_each_library_in_it(example):
    page = example("duel")
    page.press("The software in this page…")
    for library in ("sandtable", "preact", "d3-scale", "d3-array"):
        page.sees(f"==== {library}", "footer")


@pytest.mark.parametrize("width, height", [(8.27, 11.69), (8.5, 11)], ids=["A4", "Letter"])
def test_twelve_cards_print_on_two_sheets(browser, tmp_path, width, height):
    page = open_page(browser, tmp_path, ["cards", "tonight.toml", "--matchup=ford"])
    assert len(page.all(".unit-card")) == 12
    assert page.texts(".unit-card:first-child .track li") == [str(i) for i in range(48, 0, -1)]
    page.look("cards-page")
    printed = browser.execute_cdp_cmd("Page.printToPDF",
                                      {"paperWidth": width, "paperHeight": height})
    assert len(re.findall(rb"/Type /Page\b", base64.b64decode(printed["data"]))) == 2
