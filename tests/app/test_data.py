"""What goes in and comes out, and that none of it is lost."""

import json
import shutil

import openpyxl
import pytest
from player import APP, ROOT, SIDE_A, link_to, study_of
from selenium.webdriver import ActionChains, Keys


def test_the_forms_and_the_text_edit_one_study_with_one_history(app_in_each_browser, tmp_path):
    app = app_in_each_browser
    typed = "# Mine.\n[Units.guard]  # the best\nArmour = 'Light'   # for now\n\n[Units.orcs]\n"
    (tmp_path / "mine.toml").write_bytes(b"\xef\xbb\xbf" + typed.replace("\n", "\r\n").encode())
    app.open_study(tmp_path / "mine.toml")
    app.pick("Armor", "medium", SIDE_A)
    changed = typed.replace("'Light'", '"medium"')
    app.until(lambda: app.study_text() == changed)

    app.press("Study")
    app.focus(app.one(".cm-content"))
    to_the_end = ActionChains(app.driver).key_down(Keys.CONTROL).send_keys(Keys.END)
    to_the_end.key_up(Keys.CONTROL).perform()
    app.keys('race = "orc')
    app.sees("mine.toml, line 6: ", ".problem")
    app.keys('"')
    app.press("Duel")
    app.until(lambda: app.field("Ancestry", "[aria-label='Side b']").get_property("value") == "orc")

    app.until(lambda: app.press("Undo") or app.study_text() == typed)
    app.press("Redo")
    app.until(lambda: app.study_text() == changed)
    app.driver.refresh()
    app.until(lambda: app.field("Armor", SIDE_A).get_property("value") == "medium")


def test_a_workbook_gives_what_its_cells_show(app_in_each_browser, tmp_path):
    app = app_in_each_browser
    workbook = openpyxl.Workbook()
    for row in (["My army"], [], ["Name", "Race", "Health left", "Pikes", "Notes"],
                ["Stráž", "Minotaur", 1, True, "a, \"b\"\nc"], ["Knights", "elf", 7]):
        workbook.active.append(row)
    workbook.active["C4"].number_format = "0%"
    folk = workbook.create_sheet("Folk")
    for row in (["Ancestry", "like", "HP"], ["Minotaur", "orc", 22]):
        folk.append(row)
    workbook.create_sheet("Shopping").append(["milk", "eggs"])
    workbook.save(tmp_path / "army.xlsx")

    app.open_files(tmp_path / "army.xlsx")
    app.has("units", "Stráž", {"ancestry": "Minotaur", "health_left": "100%", "pikes": "true"})
    app.has("ancestries", "minotaur", {"like": "orc", "health": 22})
    app.sees("Read 2 units and 1 ancestry, as the study army.", ".toast")
    app.sees("army.xlsx, sheet Shopping.csv", ".toast")
    assert not app.all("#errors")


def test_cells_are_pasted_and_files_dropped_anywhere(app):
    app.paste("unit\tarmor\tcolour\r\nPikes\tLight\tred\r\n")
    app.has("units", "Pikes", {"armor": "Light"})
    app.sees('left out: the column "colour"', ".toast")
    app.drop("more.csv", b"name;veterancy\nSlingers;elite\n")
    app.press("Into the pasted cells")
    app.has("units", "Slingers", {"veterancy": "elite"})


@pytest.mark.parametrize("name, content, complaint", [
    ("old.csv", "name\nStráž\n".encode("cp1250"), "old.csv, line 2: this is not UTF-8"),
    ("torn.xlsx", b"PK\x03\x04torn", "torn.xlsx cannot be read as an .xlsx workbook"),
    ("prices.csv", b'name,cost\nguard,"1,500"\n', "row 2, column B")])
def test_a_bad_file_is_refused_and_changes_nothing(app, tmp_path, name, content, complaint):
    app.make_heavy()
    before = app.files()
    (tmp_path / name).write_bytes(content)
    app.open_files(tmp_path / name)
    app.sees(complaint, ".toast")
    assert app.files() == before
    app.press("Close this message")
    assert not app.all(".toast")


def test_a_study_is_given_the_file_that_it_includes(app, tmp_path):
    (tmp_path / "host.toml").write_text('include = ["lists/roster.csv"]\n')
    shutil.copy(ROOT / "configs/starter/roster.csv", tmp_path)
    app.open_study(tmp_path / "host.toml")
    app.sees('cannot read "lists/roster.csv"')
    app.open_files(tmp_path / "roster.csv")
    app.until(lambda: not app.all("#errors"))
    app.press("Duel")
    app.pick("Armor", "heavy", SIDE_A)
    app.has("units", {"Town watch": {"armor": "heavy"}})
    app.sees("Town watch", ".scoreboard [data-answer]")
    (tmp_path / "again").mkdir()
    app.agrees_with_the_program(tmp_path / "again", "win_rates.csv")


def test_a_link_carries_the_study_and_replaces_no_work(app_in_each_browser):
    app = app_in_each_browser
    app.make_heavy()
    app.press("Open and save")
    app.press("Copy a link")
    link, shared = app.field("Link").get_property("value"), app.files()
    app.press("Close")
    app.pick("Armor", "medium", SIDE_A)
    app.has("units", "Dwarf guard", "armor", "medium")

    app.load(link)
    app.sees("Opened my-study-2 from a link")
    assert app.study_text() == shared[0]["text"] and "study=" not in app.driver.current_url
    app.press("Open and save")
    app.press("my-study")
    app.has("units", "Dwarf guard", "armor", "medium")


def test_a_link_and_a_stored_study_of_format_1_still_open(app):
    app.load(APP + (ROOT / "tests/formats/link-1.txt").read_text().strip())
    app.sees("Wardens", ".scoreboard")
    app.sees("Terms: distance 4")
    app.script("localStorage.clear(); localStorage.setItem('sandtable:study:x', arguments[0])",
               (ROOT / "tests/formats/stored-1.json").read_text())
    app.load()
    app.sees("Wardens", ".scoreboard")


@pytest.mark.parametrize("link, complaint", [
    (link_to(study_of("seed = 1" * 50))[:-9], "damaged, or was cut short"),
    (link_to({"format": 2}), "made by a newer sandtable"),
    (link_to({"files": [3]}), "holds no study"),
    (link_to(study_of(" " * 2**26)), "unpacks to more than 64 MiB")], ids=range(4))
def test_a_bad_link_says_why(app, link, complaint):
    app.load(link)
    app.sees(complaint, ".toast")
    assert app.odds()["d20"] == "41.5%"


def test_names_from_a_link_stay_text(app):
    names = ["</script><u>x</u>", "<img src=x onerror=alert(1)>", "__proto__", "$(rm x) 'y'"]
    units = "".join(f"units.{json.dumps(name)} = {{}}\n" for name in names)
    armies = (f'armies."<u>a".units = {json.dumps(names)}\narmies."<u>b".units = ["__proto__"]\n'
              'matchups = [{a = "<u>a", b = "<u>b", name = "<u>m"}]\n'
              'ancestries."<u>z".like = "orc"\n'
              'balance = {peers = "human", kits = "infantry", veterancies = "recruit"}')
    study = study_of(units + armies, **{"duel.a": names[3], "more": "<u>", "battle.trials": "200",
                                        "workshop.trials": "200"})
    study["files"][0]["name"] = "<u>name.toml"
    app.load(link_to(study))
    app.press("Download the reports…")
    app.sees("sandtable duel '$(rm x) '\\''y'\\''' '</script><u>x</u>'", ".command")
    for screen, words in (("Workshop", "<u>z is "), ("Battle", f"a2 {names[1]}"),
                          ("More", "Fight them all"), ("Study", "__proto__")):
        app.press(screen, "nav")
        app.sees(words)
        assert not app.all("u, img:not(.cm-widgetBuffer)")
    app.look("names")


def test_two_tabs_lose_nothing(app_in_each_browser):
    app = app_in_each_browser
    app.make_heavy()
    first = app.driver.current_window_handle
    app.driver.switch_to.new_window("tab")
    app.load()
    app.pick("Weapon tier", "2", SIDE_A)
    app.has("units", "Dwarf guard", "weapon_tier", 2)
    app.driver.close()
    app.driver.switch_to.window(first)
    app.until(lambda: app.field("Weapon tier", SIDE_A).get_property("value") == "2")

    # Here the other tab's save is not heard of in time.
    app.script("""const key = `sandtable:study:${sessionStorage.getItem("sandtable:open")}`;
        localStorage.setItem(key, localStorage.getItem(key).replace("seed = 1", "seed = 2")
          .replace('"revision":"', '"revision":"other'))""")
    app.pick("Armor", "light", SIDE_A)
    app.sees("this one goes on as my-study-2. Both are kept.")
    app.has("units", "Dwarf guard", "armor", "light")
    app.press("Open and save")
    app.press("my-study")
    app.has("seed", 2)


def test_full_storage_is_told_and_the_work_goes_on(app):
    app.script("""localStorage.clear();
        for (let size = 2 ** 22, key = 0; size >= 1; ++key) {
          try { localStorage.setItem(key, "x".repeat(size)); } catch { size /= 2; }
        }""")
    app.pick("Armor", "heavy", SIDE_A)
    app.sees("study is not saved")
    assert 'armor = "heavy"' in app.download("Download it").read_text()

    app.press("Open and save")
    app.press("A campaign")
    app.sees("campaign is not saved")
    app.script("localStorage.clear()")
    for title in ("campaign", "my-study"):
        app.press("Open and save")
        app.press(title)
    app.has("units", "Dwarf guard", "armor", "heavy")
    assert "not saved" not in app.text()


def test_a_study_is_deleted_only_when_that_is_confirmed(app):
    app.pick("Armor", "heavy", SIDE_A)
    app.has("units", "Dwarf guard", "armor", "heavy")
    app.press("Open and save")
    app.press("A campaign")
    app.press("Open and save")
    app.press("Delete my-study")
    app.press("Keep")
    assert len(app.all(".studies li")) == 2
    app.press("Delete my-study")
    app.press("Delete it for good")
    app.press("Open and save")
    assert app.texts(".studies .link") == ["campaign"]


def test_gold_may_be_typed_as_it_is_shown(app):
    app.press("Load-outs")
    app.type("Budget, in gp", "20,000")
    app.has("loadouts", "budget", 20000)


def test_it_is_one_small_file_that_can_reach_nothing_and_has_its_notices(app):
    assert (ROOT / "build/sandtable.html").stat().st_size < 6e6
    policy = app.one("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none';") and "connect-src" not in policy
    assert app.script("return performance.getEntriesByType('resource')"
                      ".filter(({name}) => !/^(blob|data):/.test(name))") == []
    app.press("The software in this page…")
    for words in ("Boost Software License", "GNU LESSER GENERAL PUBLIC LICENSE", "==== preact",
                  "==== hucre", "==== @codemirror/view", "==== utf8proc", "musl"):
        app.sees(words, "footer")
