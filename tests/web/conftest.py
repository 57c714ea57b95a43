"""A real lab in a process of its own, and a real Chromium on it."""

import json
import os
import shutil
import signal
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from playwright.sync_api import expect, sync_playwright

from halfstreet.web.answers import answer

BROWSERS = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"
PATIENCE = 90_000  # ms. A first river compiles the solver, perhaps on a busy machine.


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """The address of a running `halfstreet serve`, which must not have met a fault by the end."""
    home = tmp_path_factory.mktemp("lab")
    command = [sys.executable, "-m", "halfstreet", "serve", "--port", "0", "--json"]
    environment = os.environ | {"HALFSTREET_HOME": str(home)}
    with (
        (home / "errors").open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, env=environment, cwd=home) as server,
    ):
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.send_signal(signal.SIGINT)
    assert "Traceback" not in (home / "errors").read_text()


@pytest.fixture(scope="module")
def browser():
    """Playwright holds the thread's event loop, so it lets go after each module."""
    path = os.environ.get("HALFSTREET_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, lab):
    """Opens an address. The test fails if the page logs an error, asks any other host, or is wider than its screen."""
    faults, pages = [], []

    def opened(address="", phone=False):
        page = browser.new_page(viewport={"width": 360 if phone else 1280, "height": 760})
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith((lab, "data:", "blob:")) or faults.append(request))
        page.goto(address if "://" in address else lab + address)
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        pages.append(page)
        return page

    yield opened
    for page in pages:
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{page.url} is too wide")
        page.context.close()
    assert faults == []


class Part(HTMLParser):
    """A part as a worker answers it: its words, its tags, and its fields by name."""

    def __init__(self, name, state):
        super().__init__()
        self.reply, self.tags, self._words = json.loads(answer(name, state)), [], []
        self.error = self.reply.get("error")
        self.feed(self.reply.get("html", ""))
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._words.append(" " * (tag not in ("b", "i")))

    def handle_data(self, data):
        self._words.append(data)

    def field(self, name, kind="text"):
        (found,) = (tag for _, tag in self.tags if tag.get("name") == name and tag.get("type", kind) == kind)
        return found

    @property
    def invalid(self):
        return [tag["name"] for _, tag in self.tags if "aria-invalid" in tag]


@pytest.fixture
def part(tmp_path, monkeypatch):
    """`part("answer", {"game": "akq"})`, drawn in this process."""
    monkeypatch.setenv("HALFSTREET_HOME", str(tmp_path))
    return Part
