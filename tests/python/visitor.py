"""Uses a page as a person does: by what it shows, with a mouse, a finger or the keyboard.

It lets the page come to rest before each act, so that no test depends on the machine's speed.
With SANDTABLE_SCREENSHOTS set to a folder, `look` saves a picture there.
"""

import base64
import math
import os
import time
from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

MOST_SECONDS = 180  # For a wait that will never end. A loaded machine must stay well within it.
NAMED = """
const [selector, name, within] = arguments;
const nameOf = (node) => node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent;
const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
return [...scope.querySelectorAll(`${within} :is(${selector})`)].find((node) => !node.disabled &&
  (name.endsWith("…") ? nameOf(node).trim().startsWith(name.slice(0, -1))
                      : nameOf(node).trim() === name));
"""


class Visitor:
    def __init__(self, driver, hand="mouse"):
        self.driver, self.hand = driver, hand
        self.is_chromium = driver.name != "firefox"
        self.is_patient = True
        self.last_press = ((0, 0), 0)
        driver.set_script_timeout(MOST_SECONDS)

    def script(self, text, *arguments):
        return self.driver.execute_script(text, *arguments)

    def until(self, condition, what=""):
        waiting = WebDriverWait(self.driver, MOST_SECONDS, 0.03,
                                [exceptions.StaleElementReferenceException])
        try:
            return waiting.until(lambda _: condition())
        except exceptions.TimeoutException:
            raise AssertionError(f"no {what or condition} in:\n{self.text('body')}") from None

    def at_rest(self, text, *arguments, what="rest"):
        """Waits for a script's result, from a moment when no reply of the engine is due."""
        guard = "if (document.body.hasAttribute('data-busy')) return null;" * self.is_patient
        return self.until(lambda: self.script(guard + text, *arguments), what)

    def rest(self):
        self.at_rest("return true")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])]"
                           ".map((node) => node.innerText ?? node.textContent)", selector)

    def text(self, selector="main"):
        return "\n".join(self.texts(selector))

    def sees(self, words, selector="main"):
        return self.until(lambda: words in self.text(selector), repr(words))

    def named(self, selector, name, within=""):
        """A name that ends in … is only its beginning."""
        return self.at_rest(NAMED, selector, name, within, what=repr(name))

    def field(self, label, within=""):
        return self.named("input, select, textarea", label, within)

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def focus(self, element):
        assert self.script("arguments[0].focus(); return arguments[0].tabIndex", element) >= 0

    def stroke(self, element, *places):
        """Presses at the first place, and lets go at the last. Each is in shares of the element."""
        self.rest()
        # Charts take their size a frame late, so it aims until the element is steady.
        x, y, width, height = self.driver.execute_async_script("""
            const [node, [across, down], done] = arguments;
            window.isClicked = false;
            addEventListener("click", () => { isClicked = true; }, {capture: true, once: true});
            const aim = (last, steady) => {
              node.scrollIntoView({block: "center", inline: "center"});
              const first = node.getBoundingClientRect();
              scrollBy(0, first.y + down * first.height - 0.6 * innerHeight);
              const box = node.getBoundingClientRect();
              const now = `${box.x} ${box.y + scrollY}`;
              if (now === last && steady === 2) done([box.x, box.y, box.width, box.height]);
              else requestAnimationFrame(() => aim(now, now === last ? steady + 1 : 0));
            };
            aim();""", element, places[0])
        kind = "touch" if self.hand == "touch" else "mouse"
        spot = (x + places[0][0] * width, y + places[0][1] * height)
        self.wait_out_a_double_click(spot, 100 if kind == "touch" else 8)
        builder = ActionBuilder(self.driver, PointerInput(kind, kind), duration=0)
        for number, (across, down) in enumerate(places):
            builder.pointer_action.move_to_location(x + across * width, y + down * height)
            if number == 0:
                builder.pointer_action.pointer_down()
        if len(places) > 1:
            builder.pointer_action.pause(0.2)  # Or it is a fling, and the next tap only stops that.
        builder.pointer_action.pointer_up()
        builder.perform()
        self.last_press = (spot, time.monotonic())
        if kind == "touch" and len(places) == 1:  # A tap becomes a click only afterwards.
            self.until(lambda: self.script("return isClicked"), "click")

    def wait_out_a_double_click(self, spot, pixels):
        last_spot, last_time = self.last_press
        if math.dist(spot, last_spot) <= pixels:
            time.sleep(max(0, last_time + 0.55 - time.monotonic()))

    def activate(self, element):
        if self.hand == "keyboard":
            self.focus(element)
            self.keys(Keys.ENTER)
        else:
            self.stroke(element, (0.3, 0.5))

    def press(self, name, within=""):
        self.activate(self.named("button, a, summary", name, within))

    def pick(self, label, option, within=""):
        menu = self.field(label, within)

        def texts():
            return self.script("return [...arguments[0].options].filter((each) => !each.disabled)"
                               ".map((each) => each.text)", menu)

        self.until(lambda: option in texts(), repr(option))
        if self.hand == "keyboard":
            self.focus(menu)
            self.keys(Keys.SPACE)
            # Typing its name could stop at a longer one that begins alike.
            menu.send_keys(Keys.HOME, Keys.DOWN * texts().index(option), Keys.ENTER)
        else:
            Select(menu).select_by_visible_text(option)

    def type(self, label, text, within=""):
        field = self.field(label, within)
        self.script("arguments[0].focus(); arguments[0].select()", field)
        self.keys(text or Keys.DELETE)

    def point_at_tile(self, tile, *more):
        """Picks a tile such as "C5" on the first field, or drags from it over more."""
        ground = self.at_rest("return document.querySelector('.ground')", what="field")
        left, top, width, depth = map(float, ground.find_element(By.CSS_SELECTOR, "svg")
                                      .get_dom_attribute("viewBox").split())
        places = [(ord(name[0]) - ord("A"), int(name[1:]) - 1) for name in (tile, *more)]
        if self.hand != "keyboard":
            return self.stroke(ground.find_element(By.CSS_SELECTOR, "svg"), *(
                ((x + 0.5 - left) / width, (y + 0.5 - top) / depth) for x, y in places))
        self.focus(ground)
        for x, y in places:
            self.keys(Keys.LEFT * int(width + 1), Keys.UP * int(depth + 1),
                      Keys.RIGHT * x, Keys.DOWN * y, Keys.ENTER)

    def look(self, name):
        """Nothing spills over the side, and the browser has no complaint."""
        self.rest()
        assert self.script("return document.documentElement.scrollWidth"
                           " <= Math.ceil(visualViewport.width * visualViewport.scale)")
        if not self.is_chromium:
            return
        assert [entry["message"] for entry in self.driver.get_log("browser")] == []
        if folder := os.environ.get("SANDTABLE_SCREENSHOTS"):
            self.script("scrollTo(0, 0)")
            size = self.driver.execute_cdp_cmd("Page.getLayoutMetrics", {})["cssContentSize"]
            picture = self.driver.execute_cdp_cmd("Page.captureScreenshot", {
                "captureBeyondViewport": True, "clip": {**size, "scale": 1}})
            file = Path(folder, f"{name}-{size['width']}.png")
            file.write_bytes(base64.b64decode(picture["data"]))
