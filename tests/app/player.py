"""Someone who uses build/sandtable.html, and has the program to compare it with."""

import base64
import json
import shlex
import subprocess
import tomllib
import zipfile
import zlib
from pathlib import Path

from selenium.webdriver import Keys
from visitor import Visitor

ROOT = Path(__file__).parents[2]
APP = (ROOT / "build/sandtable.html").as_uri()
SIDE_A, SIDE_B = "[aria-label='Side a']", "[aria-label='Side b']"
TOUR = ROOT / "configs/tour.toml"

# The tour's searches take most of a minute in a browser. These take the same steps in a second.
SMALL_TOUR = TOUR.read_text().replace("battles = 10_000", "battles = 2_000") + """
[audit]
builds = 400

[prices]
battles = 200
size = 4

[balance]
price_battles = 200
peers = ["human"]
kits = ["infantry shield light"]
veterancies = ["recruit"]
"""
QUESTIONS = ["audit", "battle", "campaign", "loadouts", "workshop"]


def sandtable(folder, *arguments):
    run = subprocess.run([ROOT / "build/sandtable", *arguments, "--json"], cwd=folder, text=True,
                         capture_output=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def link_to(study):
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(study).encode()))
    return f"{APP}#study={packed.decode().rstrip('=')}"


def study_of(text, **choices):
    return {"format": 1, "files": [{"name": "theirs.toml", "text": text}], "choices": choices}


class Player(Visitor):
    def __init__(self, driver, hand, downloads):
        super().__init__(driver, hand)
        self.downloads = downloads
        self.last_answer = None

    def load(self, address=APP):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.last_answer = None

    def start_afresh(self):
        if not self.driver.current_url.startswith(APP):
            self.load()
        # An edit that the last test left under way must not be saved after this.
        self.script("Storage.prototype.setItem = () => {};"
                    "localStorage.clear(); sessionStorage.clear()")
        self.script("history.pushState(null, '', arguments[0])", APP)
        self.driver.refresh()  # It keeps the process, which has compiled the engine already.
        self.last_answer = None
        self.odds()
        if self.is_chromium:
            assert self.driver.get_log("browser") == []

    def odds(self):
        """Waits for a new answer, and gives side a's wins by system."""
        self.last_answer = self.at_rest("""
            const number = document.querySelector(".scoreboard .outcome")?.dataset.answer;
            return number !== arguments[0] && number""", self.last_answer, what="new odds")
        return dict(zip(self.texts(".scoreboard .system"), self.texts(".scoreboard .ends .a b")))

    def set_clock(self, seconds):
        """It stands there, so what counts as quick succession is the test's choice."""
        self.script("Date.now = () => 2e12 + 1000 * arguments[0]", seconds)

    def files(self):
        return self.script("""const id = sessionStorage.getItem("sandtable:open");
            const key = `sandtable:study:${id}`;
            return JSON.parse(localStorage.getItem(key) ?? sessionStorage.getItem(key))?.files
              ?? []""")

    def stored(self):
        """All that outlasts the tab."""
        return self.script("return {...localStorage}")

    def shows_study(self, title):
        self.until(lambda: self.text("h1 .aside") == title, title)

    def switch_to(self, title):
        self.press("Open and save")
        self.press(title)

    def keep_linked_study(self):
        self.press("Open and save")
        self.press("Keep it among my studies")
        self.press("Close")

    def paste(self, text):
        self.script("""const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", arguments[0]);
            dispatchEvent(Object.assign(new Event("paste"), {clipboardData}))""", text)

    def drop(self, name, content):
        self.script("""const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(arguments[1])], arguments[0]));
            dispatchEvent(new DragEvent("drop", {dataTransfer}))""", name, list(content))

    def make_heavy(self):
        """It makes the first study the user's own."""
        self.pick("Armor", "heavy", SIDE_A)
        self.has("units", "Dwarf guard", "armor", "heavy")

    def study_text(self):
        return "".join(file["text"] for file in self.files()[:1])

    def has(self, *path):
        """Waits until the study has this value, which is last, at this path."""
        def value():
            found = tomllib.loads(self.study_text())
            for key in path[:-1]:
                is_there = key in found if isinstance(found, dict) else key < len(found or [])
                found = found[key] if is_there else None
                if found is None:
                    break
            return found
        try:
            self.until(lambda: value() == path[-1])
        except AssertionError:
            shown = self.study_text() + self.text(".toasts")
            raise AssertionError(f"no {path} in:\n{shown}") from None

    def name_it(self, name):
        self.type("Name", name)
        self.keys(Keys.ENTER)
        self.until(lambda: not self.all("dialog form"))

    def open_files(self, *paths):
        self.press("Open and save")
        self.field("A study, or a spreadsheet…").send_keys("\n".join(map(str, paths)))
        self.until(lambda: not self.all("dialog"))

    def open_study(self, path):
        self.open_files(path)
        self.sees(f"Opened {path.stem}")
        self.close_message()

    def open_small(self, text=SMALL_TOUR, trials=200):
        """Opens a study, with so many trials chosen on each screen."""
        choices = {f"{question}.trials": str(trials) for question in QUESTIONS}
        self.driver.get(link_to(study_of(text, **choices)))
        self.shows_study("theirs, from a link")
        self.close_message()
        self.odds()

    def close_message(self):
        # It goes by itself too, so it may be gone before a press could land.
        self.script("document.querySelector('[aria-label=\"Close this message\"]')?.click()")

    def download(self, name, within=""):
        for old in self.downloads.iterdir():
            old.unlink()
        self.press(name, within)

        def whole_file():
            files = list(self.downloads.iterdir())
            is_begun = (file.suffix in (".part", ".crdownload") or file.name.startswith(".")
                        or file.stat().st_size == 0 for file in files)
            try:
                return files and not any(is_begun) and files[0]
            except FileNotFoundError:  # The browser has just renamed it.
                return None
        return self.until(whole_file, "download")

    def take_away(self, folder, within=""):
        """Downloads the study and the answer's reports, and gives those and its command."""
        if not self.all(f"{within} .command"):
            self.press("Download the reports…", within)
        study = self.download("Download the study", within)
        if study.suffix == ".zip":
            zipfile.ZipFile(study).extractall(folder)
        else:
            (folder / study.name).write_bytes(study.read_bytes())
        with zipfile.ZipFile(self.download("All, as a zip", within)) as archive:
            reports = {name: archive.read(name).decode() for name in archive.namelist()}
        return reports, shlex.split(self.texts(f"{within} .command pre")[0])[1:]

    def agrees_with_the_program(self, folder, *names):
        reports, command = self.take_away(folder)
        sandtable(folder, *command, "--bom", "--out", "native")
        for name in names:
            assert reports[name] == (folder / "native" / name).read_bytes().decode(), name
