"""Prices are found, and put in the study."""

import csv
import io
import tomllib

from player import sandtable

ROSTER = """systems = ["d20"]
include = ["sheet.csv"]
prices = { battles = 200, size = 4, pin = { militia = 100 } }

[units]
militia = {}
spears = { melee = "shield", cost = 700 }  # Ours.
guard = { armor = "heavy", cost = 900 }
spare = { cost = 1 }

[fixes.units]
spears = { cost = 800, was = { cost = 700 } }
guard = { cost = 950, was = { cost = 123 } }  # It has lapsed.
"""


def test_prices_are_applied_wherever_a_cost_comes_from_and_undone_at_once(app, tmp_path):
    (tmp_path / "roster.toml").write_text(ROSTER)
    (tmp_path / "sheet.csv").write_text("name,ancestry,cost\n<u>Red</u> Orcs,orc,600\n")
    app.open_files(tmp_path / "roster.toml", tmp_path / "sheet.csv")
    app.close_message()
    app.press("More", "nav")
    app.press("Prices")
    assert app.field("Prices to keep").get_property("value") == "militia = 100"
    app.type("Prices to keep", "militia = 1,000")
    app.has("prices", "pin", ["militia = 1000"])
    app.pick("Units to leave out", "spare")
    app.has("prices", "exclude", ["spare"])
    before = app.study_text()
    app.press("Find prices")
    app.sees("sets the cost of 4 units")
    assert "--" not in app.text() and not app.all("u")
    app.agrees_with_the_program(tmp_path, "prices.csv", "prices_units.csv")
    listed = (tmp_path / "native/prices.csv").read_text("utf-8-sig")
    prices = {row["unit"]: int(row["price"]) for row in csv.DictReader(io.StringIO(listed))}

    app.press("Apply the d20 prices")
    app.has("units", "militia", "cost", 1000)
    assert tomllib.loads(app.study_text())["units"]["spears"]["cost"] == 700, "its fix is set"
    (tmp_path / "roster.toml").write_text(app.study_text())
    units = sandtable(tmp_path, "run", "roster.toml", "--trials=1")["tables"]["units"]
    assert {row["unit"]: row["cost"] for row in units} == {**prices, "spare": 1}
    app.press("Undo")
    app.until(lambda: app.study_text() == before)


def test_the_example_is_priced_with_the_chosen_effort_and_can_be_cancelled(app):
    app.switch_to("A roster to price")
    app.pick("Effort", "Thorough: 100,000 battles a unit")
    app.press("Find prices")
    app.is_patient = False
    app.one("progress[value]")
    app.press("Cancel")
    app.sees("Cancelled.")
    app.is_patient = True
    app.pick("Effort", "Rough: 1,000 battles a unit")
    app.press("Find prices")
    app.sees("Cost against price")
    app.look("prices")
    app.press("Download the reports…")
    app.sees("prices.battles=1000", ".command")
