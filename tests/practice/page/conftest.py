"""A fresh practice table for each test, in Chromium at a phone's size."""

import asyncio
import math
import queue
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from bot.practice.guild import open_guild
from bot.practice.server import serving
from scripts.practice_table import HEIGHT, PHONE, PracticeTable
from testkit.browser import CHROMIUM, chromium
from testkit.dice import Scripted

_AIM = """control => {
  const box = control.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return control.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
}"""


class Finger(PracticeTable):
    """Has only a touch screen and keys. It never scrolls, so what it needs must be in sight."""

    _last_point = (0, 0)

    def in_sight(self, control):
        return control.evaluate(_AIM)

    @property
    def newest(self):
        return self.messages.last

    def touch(self, control):
        point = self.in_sight(control)
        assert point, f"Out of sight, or covered: {control.evaluate('control => control.outerHTML')}"
        if math.dist(point, self._last_point) < 24:
            self.page.wait_for_timeout(450)  # Any sooner would be half of a double tap.
        self._last_point = point
        self.page.touchscreen.tap(*point)

    def write(self, box, text):
        self.touch(box)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def select(self, menu, option):
        self.touch(menu)
        self.page.keyboard.type(option.inner_text()[:4])
        self.page.keyboard.press("Enter")
        assert menu.input_value() == option.get_attribute("value")


class Server(threading.Thread):
    """Playwright keeps the main thread's event loop for itself, and a new process would take seconds."""

    def __init__(self):
        super().__init__(daemon=True)
        self.address = queue.Queue()

    def run(self):
        asyncio.run(self._serve())

    async def _serve(self):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        async with open_guild() as self.guild, serving(self.guild) as url:
            self.address.put(url)
            await self._stopping.wait()

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def will_roll(self, *faces):
        self.guild.bot.services.engine.faces = Scripted(*faces).faces

    @contextmanager
    def busy(self):
        """Nothing is answered meanwhile, as on a slow machine."""
        turn = self.guild.turn()
        self.call(turn.__aenter__())
        try:
            yield
        finally:
            self.call(turn.__aexit__(None, None, None))

    def stop(self):
        if self.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self.join()


@pytest.fixture(scope="module")
def page():
    """One tab serves many tests. Each server has its own origin, so they share nothing that is stored."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with chromium() as browser:
        yield browser.new_page(viewport={"width": PHONE, "height": HEIGHT}, has_touch=True, is_mobile=True)


@pytest.fixture
def server(page):
    (server := Server()).start()
    yield server
    server.stop()


@pytest.fixture
def table(page, server):
    """At the welcome. A script's error, or a request to anywhere else, fails the test."""
    url, errors, requests = server.address.get(timeout=30), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    yield Finger(page)
    page.goto("about:blank")
    assert not errors
    assert not [request for request in requests if not request.startswith(url)]
