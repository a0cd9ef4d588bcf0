"""Every screen passes axe, at both sizes and in both colour schemes."""

import browsers
import pytest
from player import ROOT, SIDE_A, sandtable
from selenium.webdriver import Keys

AXE = (ROOT / "build-app/bundler/node_modules/axe-core/axe.min.js").read_text()

# A name for the picture, what to press in turn, and what then shows.
TOUR = [
    ("terms", ["How they meet"], "Acts first"),
    ("duel", ["Watch a fight", "Next"], "Round 1"),
    ("workshop", ["Workshop", "Help me write one"], "damage -1"),
    ("traits", ["Traits"], "A price to suit it"),
    ("battle", ["Battle", "a1 Dwarf guard…", "The map's size…"], "Each unit's fate"),
    ("terrain", ["hill", "Change this ready terrain", "Missions"], "Last round"),
    ("watch", ["Watch", "Next"], "After round 1"),
    ("encounter", ["Find an enemy", "Find armies"], "Put one on the table"),
    ("loadouts", ["Load-outs", "Compare"], "The cost frontier"),
    ("robin", ["More", "Fight them all", "units.csv"], "Who beats whom"),
    ("prices", ["Prices", "Find prices"], "Cost against price"),
    ("sweep", ["Sweep"], "Vary a second key"),
    ("audit", ["Audit"], "Audit the rating"),
    ("campaign", ["Campaign", "Play the campaign", "Events (2)"], "Veterancy"),
    ("personal", ["Personal combat", "Fight them all"], "Bold marks"),
    ("check", ["Check"], "Keep today's numbers first"),
    ("study", ["Study", "d20"], "Morale dc"),
    ("studies", ["Open and save", "Copy a link"], "It holds the whole study"),
]


def violations_in(app):
    app.script(f"if (!window.axe) {{ {AXE} }}")
    return app.driver.execute_async_script("""const done = arguments[0];
        scrollTo(0, 0);
        axe.run({rules: {"target-size": {enabled: true}}}).then(({violations}) => done(
          violations.map(({id, nodes: [first]}) => `${id}: ${first.html} ${first.failureSummary}`)))
        """)


@pytest.mark.parametrize("width, is_dark", [(1280, False), (390, True)])
def test_every_screen(app, width, is_dark):
    browsers.resize(app.driver, width, is_dark=is_dark)
    app.hand = "touch" if width < 600 else "mouse"
    app.open_small()
    found = {}
    for name, presses, words in TOUR:
        for button in presses:
            app.press(button)
        app.sees(words, "body")
        app.look(f"app-{name}")
        assert not app.all("[aria-busy=true], .stale")
        found[name] = violations_in(app)
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("command, page", [
    (["run", "battle.toml", "--trials=100", "--play=as_written"], "report.html"),
    (["replay", "siege.toml", "--play=as_written"], "replay.html")])
def test_the_programs_pages(app, tmp_path, command, page):
    sandtable(ROOT / "configs", *command, "--out", tmp_path)
    app.load((tmp_path / page).as_uri())
    app.one("h1")
    assert violations_in(app) == []


def test_tab_reaches_every_control_of_the_duel_and_the_focus_survives_an_edit(app):
    controls = app.script("""
        return [...document.querySelectorAll("a, button, input, select, summary")]
        .filter((node) => !node.disabled && node.checkVisibility())""")
    reached = set()
    for _ in range(len(controls) + 10):
        app.keys(Keys.TAB)
        reached.add(app.driver.switch_to.active_element)
    assert [missed.get_property("outerHTML") for missed in set(controls) - reached] == []
    assert app.field("Armor", SIDE_A) in controls

    app.focus(app.field("Armor", SIDE_A))
    app.keys(Keys.DOWN)
    app.odds()
    app.keys(Keys.DOWN)
    app.has("units", "Dwarf guard", "armor", "heavy")
