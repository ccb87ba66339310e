"""Plays the practice table in Chromium, as a user would, and takes screenshots of it.

    from scripts.practice_table import PHONE, practice_table

    with practice_table(width=PHONE) as table:
        table.slash("date start", partner="Ben")
        table.switch_to("Ben")
        table.press("Accept")  # A button or a menu option: the newest with that label, or else holding it.
        table.say("She is ten minutes late.")
        table.press("Genre")
        table.fill({"Genre": "Screwball", "Rating": "PG"}, submit=False)
        table.screenshot("form.png")  # The open form, or else the newest messages.
        table.submit()
        print(table.text(last=2))

Run such a script from the project's root with `PYTHONPATH=. uv run --group screenshots python script.py`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

PHONE, DESKTOP = 390, 760
DEMO = (str(Path(sys.executable).with_name("tableside")), "demo")

_HEIGHT = 900
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
# Without the page's own tools, the channel is exactly as wide as the window.
_BARE = """() => {
    for (const id of ["toolbar", "messages-sidebar"]) document.getElementById(id).style.display = "none";
}"""
_SETTLED = """() => {
    const page = window.simcordPreview;
    return page?.ready && !page.awaitingRevision && [...document.images].every(image => image.complete);
}"""
_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_FIND = """label => {
    const labelOf = control => (control.querySelector(".option-label") ?? control).textContent.trim();
    for (const message of [...document.querySelectorAll(".channel-message")].reverse()) {
        const controls = [...message.querySelectorAll(".component-button:enabled, .select-option")];
        const found = controls.find(control => labelOf(control) === label)
            ?? controls.find(control => labelOf(control).includes(label));
        if (found) return [message.dataset.messageId, controls.indexOf(found)];
    }
}"""
_PICK = """(trigger, values) => {
    const menu = () => document.getElementById(trigger.id)?.closest(".preview-select");
    trigger.click();
    for (const value of values) {
        [...menu().querySelectorAll(".select-option")].find(option => option.dataset.value === value).click();
    }
    if (menu()?.matches(".is-open")) document.getElementById(trigger.id).click();
}"""


class PracticeTable:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._messages = page.locator(".channel-message")
        self._form = page.locator(".modal-dialog")
        self._settle()
        page.evaluate(_BARE)
        self._settle()

    def switch_to(self, player: str) -> None:
        picker = self.page.locator("#viewer-picker")
        viewer = picker.locator("option", has_text=player).first.get_attribute("value")
        picker.select_option(viewer, force=True)
        self.page.wait_for_function("viewer => window.simcordPreview.viewerId === viewer", arg=viewer)
        self._catch_up()

    def say(self, words: str) -> None:
        self.page.fill("#channel-composer-input", words)
        self.page.click("#send-message")
        self._catch_up()

    def slash(self, command: str, /, **options: str | int | bool | Path) -> None:
        """A user or a choice goes by the name that is shown for it."""
        self.page.fill("#channel-composer-input", f"/{command}")
        self.page.locator(".command-entry").get_by_text(f"/{command}", exact=True).click()
        for name, value in options.items():
            self._set_option(name, value)
        self._settle()
        self.page.locator(".command-chip").press("Escape")
        self.page.locator(".command-chip").press("Enter")
        self._settle()
        if errors := self.page.locator(".command-error").all_inner_texts():
            raise ValueError(f"/{command} was not sent: {errors}")
        self._catch_up()

    def press(self, label: str, *more: str) -> None:
        """Presses a button or picks a menu option. `more` are further options of the same menu."""
        found = self.page.evaluate(_FIND, label)
        if not found:
            raise LookupError(f"Nothing to press is labelled {label!r}. On screen:\n{self.text(last=2)}")
        message = self.page.locator(f".channel-message[data-message-id='{found[0]}']")
        control = message.locator(".component-button:enabled, .select-option").nth(found[1])
        if control.get_attribute("role") == "option":
            self._pick(
                control.locator("xpath=ancestor::div[contains(@class,'preview-select')]"), label, *more
            )
        else:
            control.click()
        self._catch_up()

    def fill(self, answers: Mapping[str, str | Sequence[str]], *, submit: bool = True) -> None:
        """Fills the open form's fields, each named by its label or a part of it."""
        for label, answer in answers.items():
            field = _labelled(self._form.locator(".modal-field"), ".control-label", label)
            values = [answer] if isinstance(answer, str) else answer
            if field.locator(".modal-input").count():
                field.locator(".modal-input").fill("\n".join(values))
            else:
                self._pick(field, *values)
            self._settle()
        if submit:
            self.submit()

    def submit(self) -> None:
        self._form.get_by_role("button", name="Submit").click()
        self._settle()
        if errors := self._form.locator(".field-error").all_inner_texts():
            raise ValueError(f"The form was not sent: {errors}")
        self._catch_up()

    def cancel(self) -> None:
        self._form.get_by_role("button", name="Cancel").click()
        self._settle()

    def text(self, last: int = 1) -> str:
        """What the open form says, or else the newest messages."""
        if self._form.is_visible():
            return str(self._form.inner_text())
        return "\n\n".join(self._messages.all_inner_texts()[-last:])

    def resize(self, width: int, height: int = _HEIGHT) -> None:
        self.page.set_viewport_size({"width": width, "height": height})
        with suppress(PlaywrightTimeout):  # The page asks its server before it takes a new size.
            self.page.wait_for_function(
                "([w, h]) => { const box = document.getElementById('preview-app').getBoundingClientRect();"
                " return Math.abs(box.width - w) < 20 && Math.abs(box.height - h) < 20 }",
                arg=[width, height],
                timeout=5000,
            )
        self._catch_up()

    def screenshot(self, path: str | Path, last: int = 1, width: int | None = None) -> None:
        """Saves the open form, or else the `last` newest messages, whole however tall they are."""
        usual = self.page.evaluate("innerWidth")
        width = width or usual
        self.page.mouse.move(-1, -1)  # Off whatever it would light up.
        self.page.evaluate("document.activeElement.blur()")
        self.resize(width)
        if self._form.is_visible():
            self._form.evaluate("form => { form.style.maxHeight = 'none' }")
            self._form.screenshot(path=path)
        else:
            self.resize(width, max(_HEIGHT, int(self._span(last)[1]) + 200))
            top, height = self._span(last)
            self.page.screenshot(path=path, clip={"x": 0, "y": top, "width": width, "height": height})
        self.resize(usual)

    def _span(self, last: int) -> tuple[float, float]:
        boxes = [box for message in self._messages.all()[-last:] if (box := message.bounding_box())]
        top = boxes[0]["y"] - 6
        return top, boxes[-1]["y"] + boxes[-1]["height"] + 6 - top

    def _set_option(self, name: str, value: str | int | bool | Path) -> None:
        self._settle()
        pill = self.page.locator(f".command-pill[data-option='{name}']")
        if not pill.count():
            self.page.locator(".command-ghost").click()
            self.page.locator(f".command-suggestion[data-value='{name}']").click()
        if isinstance(value, Path):
            pill.locator("input").set_input_files(value)
            return
        pill.locator("input").fill(str(value))
        if pill.locator("input").get_attribute("role") == "combobox":
            self.page.wait_for_timeout(400)  # The page waits for typing to stop before it suggests.
            self._settle()
            suggestions = self.page.locator(".command-suggestion")
            if suggestions.filter(has_text=str(value)).count():
                _labelled(suggestions, ".command-suggestion-label", str(value)).click()

    def _pick(self, menu: Locator, *labels: str) -> None:
        # Opening a menu redraws its message. If that has a picture, the page jumps and the menu
        # shuts again, so every click is made before the next frame.
        options = menu.locator(".select-option")
        values = [_labelled(options, ".option-label", label).get_attribute("data-value") for label in labels]
        menu.scroll_into_view_if_needed()
        self._settle()
        menu.locator(".select-trigger").evaluate(_PICK, values)

    def _settle(self) -> None:
        self.page.evaluate(_FRAMES)
        self.page.wait_for_function(_SETTLED)

    def _catch_up(self) -> None:
        """Goes to the newest message. After a tall picture the page stops following by itself."""
        self._settle()
        if self._form.is_visible():
            return
        if self.page.locator("#history-newer:visible, #new-messages:visible").count():
            self.page.locator("#new-messages").dispatch_event("click")
            self._settle()
        self.page.locator("#channel-timeline").evaluate("list => { list.scrollTop = list.scrollHeight }")
        self._settle()


def _labelled(candidates: Locator, part: str, label: str) -> Locator:
    """The candidate whose `part` reads `label`, or else the first whose `part` holds it."""
    labels = [text.strip(" *").casefold() for text in candidates.locator(part).all_text_contents()]
    holding = [index for index, text in enumerate(labels) if label.casefold() in text]
    if not holding:
        raise LookupError(f"There is no {label!r} among {labels}.")
    return candidates.nth(min(holding, key=lambda index: labels[index] != label.casefold()))


@contextmanager
def _served(command: Sequence[str]) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as home:
        # A data folder of its own, and no desktop browser opening beside ours.
        env = os.environ | {"XDG_DATA_HOME": home, "BROWSER": "true", "PYTHONUNBUFFERED": "1"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
            try:
                urls = (
                    re.search(r"http://(127\.0\.0\.1|localhost)\S+", line) for line in server.stdout or ()
                )
                if not (url := next(filter(None, urls), None)):
                    raise RuntimeError("The practice table stopped before it gave its address.")
                yield url[0]
            finally:
                server.terminate()


@contextmanager
def practice_table(
    width: int = DESKTOP, *, scale: float = 1, command: Sequence[str] = DEMO
) -> Iterator[PracticeTable]:
    """A fresh table, seen by its first player. `command` is any program that prints a simcord page's URL."""
    chromium = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not chromium:
        raise RuntimeError("Install Chromium, and put it on PATH.")
    with _served(command) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        page = browser.new_page(viewport={"width": width, "height": _HEIGHT}, device_scale_factor=scale)
        page.goto(url)
        yield PracticeTable(page)
