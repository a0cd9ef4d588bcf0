"""The app's main uses, from its first study."""

import re
import tomllib

import pytest
from player import SIDE_A, SIDE_B, SMALL_TOUR, TOUR, sandtable
from selenium.webdriver import Keys


def percent(chance):
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1:
        return ">99.9%"
    return f"{100 * chance:.1f}%" if 0 < chance < 1 else f"{100 * chance:.0f}%"


def wins(folder, *arguments):
    rows = sandtable(folder, *arguments)["tables"]["win_rates"]
    return {row["system"]: percent(row["a_win"]) for row in rows}


def test_the_first_studys_battle_has_the_programs_odds(app, tmp_path):
    app.press("Battle")
    assert app.odds() == wins(tmp_path, "run", TOUR, "--trials=2000")


def test_a_duel_follows_its_units_and_can_be_watched(app_in_every_way, tmp_path):
    app = app_in_every_way
    duel = ["duel", "Dwarf guard", "Orc raiders", "--study", TOUR]
    assert app.texts(".scoreboard .ends .a b") == list(wins(tmp_path, *duel).values())

    app.pick("Armor", "unarmored", SIDE_A)
    assert app.odds() == wins(tmp_path, *duel, '--set=units."Dwarf guard".armor=unarmored')
    app.type("Health left", "50%", SIDE_B)
    app.has("units", "Orc raiders", "health_left", "50%")
    app.sees("Begins with: 15 health", SIDE_B)
    app.press("How they meet")
    app.type("Distance", "1")
    app.sees("Terms: distance 1,")
    app.agrees_with_the_program(tmp_path, "win_rates.csv", "casualties.csv", "units.csv")

    app.press("Watch a fight")
    app.press("One that Dwarf guard wins")
    app.press("Get this fight…")
    app.sees("--trial ", ".command")
    app.press("Next")
    app.sees("attacks: d20 ", ".story")
    app.focus(app.field("Roll"))
    app.keys(Keys.END)
    app.sees("Dwarf guard wins in round", ".story")
    app.look("duel")


def test_gear_gives_way_to_a_new_type(app):
    app.pick("Type", "artillery", SIDE_A)
    app.has("units", "Dwarf guard", {"ancestry": "dwarf", "veterancy": "regular",
                                     "type": "artillery", "engine": "ballista"})
    app.sees("Melee, armor went back to the default")
    app.until(lambda: "Melee weapon" not in app.text(SIDE_A))


def test_an_error_shows_at_its_field_and_its_line(app):
    app.set_clock(0)  # So that one Undo takes back the whole word.
    app.type("Health left", "plenty", SIDE_A)
    app.sees("must be a whole number from 1 up", f"{SIDE_A} .field:has([aria-invalid=true])")
    app.press("Show the line")
    app.sees('"Dwarf guard" = {', ".cm-line:has(.cm-lintRange-error)")
    app.press("Undo", "#errors")
    app.until(lambda: not app.all("#errors"))


def test_a_bad_term_is_told_at_its_field_and_names_no_flag(app):
    app.press("How they meet")
    app.type("Distance", "far")
    app.sees("must be a whole number", ".field:has([aria-invalid=true])")
    assert "--" not in app.text()


def test_a_rename_is_followed_and_a_unit_in_use_is_not_deleted(app):
    app.press("Rename", SIDE_B)
    app.name_it('The "Red" Hand, 2nd')
    app.has("armies", "Horde", "units", ['2 x The "Red" Hand, 2nd', "Goblin bows", "2 x Trolls"])
    app.has("campaign", "events", 1, "against", 'The "Red" Hand, 2nd')
    app.press("Delete", SIDE_B)
    app.sees("armies: Horde", ".toast")
    assert not app.all("#errors")


def test_a_creature_is_made_judged_and_fixed(app_in_every_way):
    app = app_in_every_way
    app.open_small()
    app.press("Workshop")
    app.press("New ancestry")
    app.name_it("Bog Wight")
    app.has("ancestries", "Bog Wight", {"like": "human"})
    app.press("Help me write one")
    app.pick("What", "damage")
    app.type("How much", "1")
    app.pick("When", "unless")
    app.pick("The unit is", "diminished")
    app.press("Add “+1 damage unless diminished”")
    app.has("ancestries", "Bog Wight", "effects", ["+1 damage unless diminished"])
    app.sees("Bog Wight is strong for tier 0")
    app.named("button", "Apply damage -1")
    app.look("workshop")
    app.press("Apply damage -1")
    app.has("ancestries", "Bog Wight", "damage", 2)
    app.sees("Bog Wight is fair for tier 0")


def test_a_fair_creature_is_given_its_price(app):
    app.open_small(SMALL_TOUR + '[ancestries.noble]\nlike = "human"\ncost_multiple = 5\n')
    app.press("Workshop")
    app.pick("Ancestry", "noble (yours)")
    app.sees("noble is fair for tier 0")
    app.press("Apply cost_multiple…")
    app.sees("Applied", ".toast")
    assert tomllib.loads(app.study_text())["ancestries"]["noble"]["cost_multiple"] < 2
    app.sees("There is nothing to change.")


def test_the_last_search_finds_a_large_fix_with_its_price(app):
    app.open_small(SMALL_TOUR + """lock = ["attack", "damage", "defense", "morale", "movement"]
        [ancestries.wisp]
        like = "human"
        health = 5
        cost_multiple = 5""")
    app.press("Workshop")
    app.pick("Ancestry", "wisp (yours)")
    app.press("Try changes of 3 points or more too")
    app.press("Apply health +…")
    app.sees("wisp is fair for tier 0")
    wisp = tomllib.loads(app.study_text())["ancestries"]["wisp"]
    assert wisp["health"] > 8 and wisp["cost_multiple"] < 2


def test_a_trait_is_priced_and_a_bad_phrase_is_explained(app):
    app.open_small()
    app.press("Workshop")
    app.press("Traits")
    app.pick("Trait", "thick hide")
    app.sees("thick hide adds")
    app.named("button", "Apply tier…")
    multiple = re.search(r"tier [\d.]+, and cost_multiple ([\d.]+)", app.text(".offers"))[1]
    app.press("Apply tier…")
    app.has("qualities", "thick_hide", "like", "thick_hide")
    app.has("qualities", "thick_hide", "cost_multiple", float(multiple))
    app.type("Effects", "immune to fire" + Keys.ENTER)
    app.sees('A phrase that works: "ignores poisoned"', ".field .problem")
    assert [box.get_attribute("value") for box in app.all("[aria-invalid='true']")] == [
        "immune to fire"]


def test_a_battle_is_laid_out_and_asked_about(app_in_every_way, tmp_path):
    app = app_in_every_way
    app.open_small()
    app.press("Battle")
    assert app.odds() == wins(tmp_path, "run", TOUR, "--trials=200")
    app.press("cover")
    if app.hand == "touch":
        app.press("A swipe paints")
    app.point_at_tile("A8", "B8")
    app.until(lambda: "\n^^.X.....^^.\n" in app.study_text())

    app.press("Move and wound")
    app.point_at_tile("I10")
    app.sees("a4 Elf archers", ".unit-state")
    app.point_at_tile("D8")
    app.sees("Elf archers cannot stand on D8", ".toast")
    app.point_at_tile("B8")
    app.has("matchups", 0, "a_at", ["G10", "F10", "H10", "B8", "E10"])
    assert not app.all(".toast")
    app.type("Health left", "9")
    app.has("matchups", 0, "position", "a4", {"health": 9})

    # The archers' tag moves up, and their tile and wound go with them.
    app.sees("9 of 26, B8", ".roster")
    app.press("One Dwarf guard more")
    app.sees("a5 Elf archers\n9 of 26, B8", ".roster")
    app.one(".questions .outcome[data-answer]")
    assert ["armies differ in number" in text for text in app.texts(".questions .section")] == [
        False, True], "a finding stands under its own system"
    app.look("battle")
    app.agrees_with_the_program(tmp_path, "win_rates.csv", "battle_casualties.csv")


def test_a_battle_is_stopped_changed_and_asked_about_again(app_in_each_browser, tmp_path):
    app = app_in_each_browser
    # The search for plans grows fast with the kinds of unit.
    app.open_small(SMALL_TOUR.replace(', "2 x Trolls"', "").replace(
        '"2 x Dwarf guard", "Spearmen", "Elf archers", "Knights"', '"3 x Dwarf guard"'), 2000)
    app.press("Battle")
    app.pick("Trials", "200")
    app.press("Watch")
    for number in (1, 2, 3):
        app.press("Next")
        app.sees(f"After round {number}")
    watched = app.texts(".replay .roster li")
    app.look("watch")
    app.press("Stop here and edit")
    app.has("matchups", 1, "position", "round", 4)
    app.until(lambda: app.texts(".roster li") == watched)
    app.one(".questions .outcome[data-answer]")
    before = app.odds()

    app.press("b3 Goblin bows…")
    app.pick("Fate", "destroyed")
    app.has("matchups", 1, "position", "b3", "fate", "destroyed")
    assert float(app.odds()["d20"][:-1]) > float(before["d20"][:-1])

    app.press("Best plans")
    app.press("Find both sides' best plans")
    for army in ("Alliance", "Horde"):
        app.until(lambda: re.search(f"{army} scores .*% against the best reply", app.text(".plan")))
    app.look("plans")
    app.agrees_with_the_program(tmp_path, "plans.csv", "win_rates.csv")


def test_a_stopped_battle_can_be_painted_where_its_units_began(app):
    app.open_small()
    app.press("Battle")
    app.press("Watch")
    for number in (1, 2):
        app.press("Next")
        app.sees(f"After round {number}")
    assert "F10" not in app.text(".replay .roster")
    app.press("Stop here and edit")
    app.has("matchups", 1, "position", "round", 3)
    app.press("impassable")
    app.point_at_tile("F10")
    app.until(lambda: tomllib.loads(app.study_text())["matchups"][1]["map"].split()[9][5] == "X")
    assert not app.all("#errors")


def test_a_wound_that_cannot_be_is_refused_and_a_fallen_unit_can_stand_again(app):
    app.open_small()
    app.press("Battle")
    app.press("a4 Elf archers…")
    app.type("Health left", "45")
    app.sees("has 26 health at most", ".toast")
    assert not app.all("#errors")
    app.pick("Fate", "destroyed")
    app.has("matchups", 0, "position", "a4", "destroyed")
    app.pick("Fate", "standing")
    app.sees("a4 Elf archers\n26 of 26", ".roster")


def test_quick_clicks_each_count_but_a_double_tap_deletes_one_row(app):
    app.open_small()
    app.press("Battle")
    more = app.named("button", "One Elf archers more")
    app.script("for (let i = 0; i < 3; ++i) arguments[0].click()", more)
    app.sees("a7 Elf archers", ".roster")
    app.press("New battle")
    app.name_it("second")
    app.has("matchups", 1, "name", "second")
    for seconds, left in ((0, ["The ford"]), (0.25, ["The ford"]), (1, [])):
        app.set_clock(seconds)
        app.press("Delete", ".row-picker.inline")
        app.rest()
        battles = tomllib.loads(app.study_text()).get("matchups", [])
        assert [battle["name"] for battle in battles] == left


def test_an_encounter_is_found_and_put_on_the_table(app):
    app.open_small(trials=2000)
    app.press("Battle")
    app.press("Find an enemy")
    app.pick("Difficulty", "Easy: it scores 80%")
    app.press("Find armies")
    app.sees("where 80% was asked for")
    assert "off target" not in app.texts(".offers li")[0]
    app.look("encounter")
    app.odds()
    app.press("Use …")
    app.has("matchups", 0, "b", "encounter")
    assert float(app.odds()["d20"][:-1]) == pytest.approx(80, abs=7)
    first = tomllib.loads(app.study_text())["armies"]
    app.press("Use …")
    app.until(lambda: tomllib.loads(app.study_text())["armies"] != first)
    assert list(tomllib.loads(app.study_text())["armies"]) == list(first)


WOUNDED = """
[matchups.position]
round = 3
a1 = { at = "F7", health = 8, engaged = "b1", angle = "flank" }
a2 = "destroyed"
a3 = { at = "G8", health = 6 }
a4 = { at = "E9", health = "50%" }
a5 = { at = "H9", health = 10 }
b1 = { at = "F6", health = 5 }
b2 = "G4"
b3 = "C2"
b4 = "destroyed"
b5 = "H3"
"""


def test_an_encounter_for_a_wounded_party_keeps_its_odds(app):
    app.open_small(SMALL_TOUR + WOUNDED, 2000)
    app.press("Battle")
    app.press("Find an enemy")
    party = app.texts(".roster .a li")
    app.press("Find armies")
    app.sees("the party scores", ".offers")
    promised = float(re.search(r"scores ([\d.]+)%", app.text(".offers")).group(1))
    assert promised > 20
    app.odds()
    app.press("Use …")
    app.has("matchups", 0, "b", "encounter")
    app.has("matchups", 0, "position", {
        "round": 3, "a1": {"at": "F7", "health": 8}, "a2": "destroyed",
        "a3": {"at": "G8", "health": 6}, "a4": {"at": "E9", "health": "50%"},
        "a5": {"at": "H9", "health": 10}})
    assert float(app.odds()["d20"][:-1]) == pytest.approx(promised, abs=5)
    assert app.texts(".roster .a li") == party

    # The enemy has deployed by itself, and stays where it is when one of its units is moved.
    others = app.texts(".roster li")
    app.press("b1 …")
    app.point_at_tile("A1")
    app.has("matchups", 0, "position", "b1", "A1")
    app.sees(", A1", ".roster")
    assert len(set(app.texts(".roster li")) - set(others)) == 1


def test_an_encounter_that_is_off_target_is_marked(app):
    app.open_small(SMALL_TOUR + "[encounter]\nbudget = 8000\n")
    app.press("Battle")
    app.press("Find an enemy")
    app.press("Find armies")
    app.sees("is out of reach")
    assert {"off target" in offer for offer in app.texts(".offers li")} == {True}
    app.sees("(off target)", ".rows")
    app.look("off-target")


def test_an_empty_study_grows_into_a_battle(app):
    app.press("Open and save")
    app.press("An empty study")
    app.press("New unit")
    app.name_it("militia")
    app.sees("militia (a)", ".scoreboard")
    app.press("Battle")
    app.press("Set up a battle")
    app.name_it("skirmish")
    app.has("armies", "blue army", "units", ["3 x militia"])
    app.sees("orange army", ".scoreboard")


def test_a_load_out_is_found_and_taken(app, tmp_path):
    app.press("Load-outs")
    app.type("Budget, in gp", "25,000 gp")
    app.has("loadouts", "budget", 25000)
    app.type("Budget, in gp", "20k")
    app.has("loadouts", "budget", 20000)
    app.press("Compare")
    app.sees("In d20, buy ", ".headline")
    app.agrees_with_the_program(tmp_path, "loadouts_by_count.csv", "armies.csv")
    app.pick("Find", "The best single unit")
    app.press("Compare")
    app.until(lambda: "Few or many?" not in app.text())
    app.press("Add as a unit")
    app.sees("Added the unit", ".toast")
    name = re.search("“(.*)”", app.text(".toast"))[1]
    assert name in app.text("[aria-label='the frontier in d20']")
    app.has("units", name, "type", name.split()[2])


@pytest.mark.parametrize("question, button, finding, report", [
    ("Round robin", "Fight them all", "Orc raiders does best, and Goblin bows", "casualties.csv"),
    ("Sweep", "Sweep", 'units."Dwarf guard".armor=unarmored', "sweep_crossings.csv"),
    ("Audit", "Audit the rating", "What each part of a build adds", "audit_cycles.csv"),
    ("Campaign", "Play the campaign", "battles in 8 cycles", "ledger.csv"),
    ("Personal combat", "Fight them all", "Champion does best to aim at the arms", "units.csv")])
def test_each_other_command_has_its_form(app, tmp_path, question, button, finding, report):
    app.open_small()
    app.press("More", "nav")
    app.press(question, "[aria-label=Question]")
    app.press(button, ".card")
    app.sees(finding)
    app.agrees_with_the_program(tmp_path, report)


def test_a_check_keeps_its_baseline_with_the_study(app, tmp_path):
    app.press("More", "nav")
    app.press("Check")
    assert app.field("Trials").get_property("value") == "", "a fixed count would settle no doubt"
    app.pick("Trials", "2,000")
    app.press("Keep today's numbers as the baseline")
    app.sees("compared with my-study.baseline.toml")
    app.press("Check", ".card")
    app.sees("numbers within the tolerance")
    app.agrees_with_the_program(tmp_path, "check.csv")

    app.press("Duel")
    app.pick("Veterancy", "elite", SIDE_A)
    app.has("units", "Dwarf guard", "veterancy", "elite")
    app.press("More", "nav")
    app.press("Ask again")
    app.sees('FAIL d20 "The ford"')


def test_a_job_too_large_gives_its_command_and_can_be_cancelled(app_in_each_browser):
    app = app_in_each_browser
    app.press("Study")
    app.type("Trials", "1e12")
    app.has("trials", "1e12")
    app.press("More", "nav")
    app.press("Fight them all")
    app.is_patient = False
    app.sees("too large for a browser")
    app.sees("sandtable run my-study.toml --all-pairs units", ".command")
    app.look("too-large")
    app.press("Cancel")
    app.sees("Cancelled.")
    app.is_patient = True
    app.press("Undo")
    app.press("Start again")
    app.sees("Orc raiders does best")
