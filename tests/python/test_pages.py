"""Opens each report.html in a browser that has no network.

With SANDTABLE_SCREENSHOTS set to a folder, it also saves a picture of each there.
"""
import base64
import os
import subprocess
from pathlib import Path

import pytest
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

CONFIGS = Path(__file__).parents[2] / "configs"
PAGES = {
    "run": (8, ["run", "showcase.toml", "--trials=20000"]),
    "duel": (5, ["duel", "hold", "hold", "--method=exact"]),
    "balance": (5, ["balance", "homebrew.toml", "--ancestry=minotaur", "--trials=200",
                    "--set=balance.max_changes=1"]),
    "setting": (6, ["balance", "homebrew.toml", "--ancestry=minotaur,wight,dragon", "--trials=20",
                    "--quality=poison,healer", "--set=balance.max_changes=1", "--system=d20,3d6"]),
    "encounter": (2, ["encounter", "tonight.toml", "--against=party", "--score=0.65",
                      "--set=search.battles=5000", "--trials=300"]),
    "loadouts": (4, ["loadouts", "--budget=60000", "--trials=100"]),
    "sweep": (1, ["sweep", "sweep.toml", "--vary=ancestries.orc.health=8..20",
                  "--vary=units.orcs.armor=unarmored,light"]),
    "rulings": (1, ["sweep", "showcase.toml", "--rulings"]),
    "audit": (4, ["audit", "--set=audit.builds=800", "--trials=300"]),
    "battle": (10, ["run", "battle.toml", "--trials=300", "--play=as_written"]),
    "personal": (7, ["run", "personal.toml", "--method=exact"]),
    "armies": (6, ["loadouts", "--budget=30000", "--trials=100", "--battles",
                   "--set=search.battles=4000"]),
    "campaign": (7, ["campaign", "campaign.toml", "--trials=300"]),
    "check": (1, ["check", "showcase.toml", "--set=ancestries.orc.morale=5"]),
    "guard": (2, ["check", "../tests/formats/guard-2.toml", "--trials=100",
                  "--set=rules.d20.melee.two_handed.damage=4"]),
}


def open_page(browser, folder, arguments, width=1200, page="report.html"):
    if not (folder / page).exists():
        run = subprocess.run(["sandtable", *arguments, "--out", folder], cwd=CONFIGS, text=True,
                             capture_output=True)
        assert run.returncode <= 1, run.stderr
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width < 600})
    browser.get((folder / page).as_uri())
    WebDriverWait(browser, 60, poll_frequency=0.05).until(
        lambda _: errors(browser) or find(browser, "[data-drawn]"))


def errors(browser):
    assert [entry["message"] for entry in browser.get_log("browser")] == []


def find(browser, selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def text(browser, selector):
    return find(browser, selector)[0].get_attribute("textContent")


def save_picture(browser, name):
    if folder := os.environ.get("SANDTABLE_SCREENSHOTS"):
        size = browser.execute_cdp_cmd("Page.getLayoutMetrics", {})["cssContentSize"]
        browser.execute_script("removeEventListener('resize', redrawIfResized)")
        picture = browser.execute_cdp_cmd("Page.captureScreenshot", {
            "captureBeyondViewport": True, "clip": {**size, "scale": 1}})
        Path(folder, f"{name}.png").write_bytes(base64.b64decode(picture["data"]))


@pytest.mark.parametrize("width", [1200, 390])
@pytest.mark.parametrize("page", PAGES)
def test_every_chart_is_drawn_within_the_width(browser, tmp_path_factory, page, width):
    charts, arguments = PAGES[page]
    open_page(browser, tmp_path_factory.getbasetemp() / page, arguments, width)
    save_picture(browser, f"{page}-{width}")
    assert len(find(browser, ".chart")) == charts
    for chart in find(browser, ".chart"):
        assert find(chart, "svg .role-mark > *")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert "Method: " in text(browser, "main")
    errors(browser)


def test_choosing_a_cell_shows_its_match_up(browser, tmp_path):
    open_page(browser, tmp_path, PAGES["run"][1])
    assert " vs " in text(browser, "#matchup h3")
    cell = browser.execute_script(
        "return [...document.querySelectorAll('#matrix .role-mark path')].find((path) =>"
        " /^Dragon .* Knights$/.test(path.__data__.datum.tip))")
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", cell)
    ActionChains(browser).move_to_element(cell).perform()
    assert text(browser, "#tooltip").startswith("Dragon scores")
    cell.click()
    assert text(browser, "#matchup h3") == "d20: Dragon vs Knights"
    Select(find(browser, "select")[0]).select_by_visible_text("3d6")
    assert text(browser, "#matchup h3") == "3d6: Dragon vs Knights"
    WebDriverWait(browser, 10).until(lambda _: len(find(browser, "#matchup svg")) == 4)
    errors(browser)


def test_a_table_sorts_by_a_formatted_number(browser, tmp_path):
    open_page(browser, tmp_path, PAGES["run"][1])
    heading = browser.find_element(By.XPATH, "//th/button[.='cost']")
    for first in ("Paladins", "Peasant levy"):
        heading.click()
        assert text(browser, "tbody td") == first


@pytest.mark.parametrize("width", [1200, 390])
def test_a_replay_steps_through_the_battle(browser, tmp_path, width):
    arguments = ["replay", "siege.toml", "--matchup=siege", "--system=d20", "--trial=0"]
    open_page(browser, tmp_path, arguments, width, "replay.html")
    assert len(find(browser, "#field .unit")) == 11
    assert "advances" not in text(browser, "#story")
    find(browser, "#next")[0].click()
    save_picture(browser, f"replay-{width}")
    assert "After round 1" in text(browser, ".stepper") and "advances" in text(browser, "#story")
    errors(browser)


def test_names_stay_text(browser, tmp_path):
    names = ["</script><b>x</b>", "=1+1", "\x1b[2J", "<!--<script>", "{{vega.js}}", "__proto__",
             "constructor"]
    roster = tmp_path / "roster.csv"
    roster.write_text("name,veterancy\n" + "".join(f"{n},{i % 5}\n" for i, n in enumerate(names)))
    open_page(browser, tmp_path, ["run", roster, "--trials=100"])
    assert not find(browser, "b")
    for name in names:
        assert name.replace("\x1b", "\\u001B") in text(browser, "main")
    errors(browser)


def test_200_units_fit_and_the_page_says_what_it_leaves_out(browser, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,veterancy,weapon tier\n"
                      + "".join(f"u{i},{1 + i % 5},{1 + i // 40}\n" for i in range(200)))
    open_page(browser, tmp_path, ["run", roster, "--trials=100"])
    save_picture(browser, "200-units")
    assert (tmp_path / "report.html").stat().st_size < 10e6
    assert find(browser, "#matrix canvas") and len(find(browser, "#matchup svg")) == 4
    browser.execute_script("const menu = document.querySelectorAll('select')[1];"
                           "menu.selectedIndex = 19899; menu.onchange()")
    assert "distributions are left out" in text(browser, "#matchup")
    errors(browser)
