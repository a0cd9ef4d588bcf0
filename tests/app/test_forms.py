"""No form loses what the study had, and none leaves it broken with no way back."""

import tomllib

import pytest
from player import ROOT, SIDE_A
from selenium.webdriver import Keys

FIELD = """
[units]
guard = { melee = "shield", health = 32 }
orcs = { ancestry = "orc" }

[armies]
crown.units = "2 x guard"
horde.units = "2 x orcs"
mob.units = "30 x orcs"
scouts.units = "orcs"

[[matchups]]
a = "crown"
b = "horde"
map = ["....", "....", "....", "...^"]

[matchups.position]
round = 3
a1 = { at = "B3", health = 20, engaged = "b1", angle = "flank", conditions = "fatigued" }
a2 = "C4"
b1 = { at = "B2", health = 9 }
b2 = "C1"
"""


def study_of(app):
    app.rest()
    return tomllib.loads(app.study_text())


def open_battle(app, text=FIELD):
    app.open_small(text)
    app.press("Battle")
    app.one(".roster")
    return study_of(app)


def position_in(app):
    return study_of(app)["matchups"][0]["position"]


def test_a_refused_number_leaves_none_of_its_digits(app):
    open_battle(app)
    app.press("a1 guard…")
    for typed, health in (("45", 20), ("9", 9), ("45", 9), ("150%", 9), ("50%", "50%")):
        app.type("Health left", typed)
        assert position_in(app)["a1"]["health"] == health
        is_refused = typed != str(health)
        assert ("guard stays as it was" in app.text(".toasts")) == is_refused
        assert bool(app.all(".scoreboard .outdated")) == is_refused
    app.keys(Keys.BACKSPACE * 3, "45")
    assert position_in(app)["a1"]["health"] == "50%"
    app.look("refused-health")


def test_a_unit_keeps_its_wounds_whatever_its_fate(app):
    open_battle(app)
    app.press("a1 guard…")
    app.pick("Fate", "withdrew")
    assert position_in(app)["a1"] == {"health": 20, "conditions": "fatigued", "fate": "withdrew"}
    app.type("Health left", "19")
    app.pick("Fate", "standing")
    app.sees("a1 guard\n19 of 32, ", ".roster")


def test_arrow_keys_through_the_types_lose_no_gear_and_no_press(app_in_each_browser):
    app = app_in_each_browser
    menu = app.field("Type", SIDE_A)
    types = app.script("return [...arguments[0].options].map(({value}) => value)", menu)
    app.focus(menu)
    app.keys(Keys.DOWN * (len(types) - 1))
    app.has("units", "Dwarf guard", "type", types[-1])
    app.keys(Keys.UP * (len(types) - 1 - types.index("cavalry")))
    assert study_of(app)["units"]["Dwarf guard"] == {
        "ancestry": "dwarf", "veterancy": "regular", "melee": "shield", "armor": "light",
        "type": "cavalry"}
    app.keys(Keys.UP * types.index("cavalry"))
    app.until(lambda: app.study_text() == (ROOT / "configs/tour.toml").read_text())


# The mob does not fit on the map, so the keys must get past a value that is refused.
@pytest.mark.parametrize("label, presses, text", [
    ("Fate", 3, FIELD), ("Facing", 2, FIELD),
    ("Army b", 2, FIELD.split("[matchups.position]")[0] + 'b_at = "A1, B1"\nposition.b1.health = 9')
], ids=["fate", "facing", "army"])
def test_arrow_keys_there_and_back_leave_a_battle_as_it_was(app, label, presses, text):
    before = open_battle(app, text)
    app.press("a1 guard…")
    app.focus(app.field(label))
    for key in [Keys.DOWN] * presses:
        app.keys(key)
        app.rest()
    assert study_of(app) != before
    app.keys(Keys.UP * presses)
    assert study_of(app) == before


def test_a_map_keeps_what_a_size_on_the_way_would_cut_off(app):
    app.open_small()
    app.press("Battle")
    app.press("The map's size…")
    app.type("Columns", "1")
    app.rest()
    app.keys("3")
    assert study_of(app)["matchups"][0]["map"].split()[1] == "..^^.....^..."
    app.keys(Keys.DOWN * 5, Keys.UP * 4)
    assert study_of(app)["matchups"][0]["map"].split()[1] == "..^^.....^.."


def test_menus_that_edit_nothing_keep_what_was_typed_or_chosen_beside_them(app):
    def there_and_back(label):
        app.focus(app.field(label))
        for key in (Keys.END, Keys.HOME, Keys.DOWN, Keys.UP):
            app.keys(key)
            app.rest()

    app.press("More", "nav")
    app.press("Fight them all")
    app.pick("Show", "Dwarf guard")
    app.pick("Against", "Trolls")
    there_and_back("Show")
    assert app.texts("#matchup option:checked") == ["Dwarf guard", "Trolls"]
    app.press("Sweep")
    app.type("Over", "light, heavy")
    there_and_back("In")
    assert app.field("Over").get_property("value") == "light, heavy"


def test_a_field_outlasts_being_emptied_on_the_way_to_another_number(app, tmp_path):
    (tmp_path / "fixed.toml").write_text(
        "balance = {max_changes = 0, peers = 'human', kits = 'infantry', veterancies = 'recruit'}\n"
        "[ancestries.imp]\nlike = 'goblin'\n"
        "[fixes.ancestries.imp]\ndamage = 3  # Agreed.\n")
    app.open_study(tmp_path / "fixed.toml")
    app.press("Workshop")
    app.type("Damage", "")
    app.rest()
    app.keys("4")
    app.until(lambda: "damage = 4  # Agreed." in app.study_text())


def test_an_event_gives_up_the_keys_of_its_old_action(app):
    app.press("More", "nav")
    app.press("Campaign")
    app.press("Events (2)")
    app.pick("Action", "disband")
    app.has("campaign", "events", 0, {"action": "disband", "unit": "Spearmen", "every": 1})
    app.sees("Up to went back to the default")
    app.pick("Action", "form")
    app.has("campaign", "events", 0, "up_to", 3)


def test_an_expectation_is_added_by_its_form(app):
    app.press("More", "nav")
    app.press("Check")
    app.press("Expect")
    app.press("Add to expect")
    app.pick("Matchup", "The ford")
    app.pick("Metric", "a win")
    app.type("Min", "0.1")
    assert study_of(app)["expect"] == [{"matchup": "The ford", "metric": "a_win", "min": 0.1}]
    assert not app.all("#errors")


def test_a_study_that_opens_broken_is_mended_by_its_forms(app, tmp_path):
    broken = FIELD.replace("health = 32", 'health = 32, Colour = "red"')
    broken = 'expect = "x"\n' + broken.replace('b = "horde"', 'b = "horde"\ndistance = "far"')
    (tmp_path / "broken.toml").write_text(broken)
    app.open_study(tmp_path / "broken.toml")
    app.press("Duel")
    app.sees("unknown key", f"{SIDE_A} .problem")
    app.look("stray-key")
    app.press("Take colour out")
    app.press("Battle")
    app.press("Take distance out")
    app.press("More", "nav")
    app.press("Check")
    app.press("Take expect out")
    assert study_of(app) == tomllib.loads(FIELD)
