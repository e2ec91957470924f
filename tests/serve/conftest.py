import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from whichone import Scene, example
from whichone.formats.documents import parse_yaml
from whichone.serve.app import create_app
from whichone.serve.playground import MAX_BODY, Service, playground_router
from whichone.serve.server import Server

# Chromium otherwise calls home at every start.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture
def serve():
    """Starts an application on a free loopback port, and gives its address."""
    running = []

    def start(app):
        server = Server(app)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        running.append((server, thread))
        return server.url

    yield start
    for server, thread in running:
        server.stop()
        thread.join(10)


@pytest.fixture(scope="module")
def launch():
    """Starts Chromium with any further flags."""

    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (path := os.environ.get("WHICHONE_CHROMIUM") or found):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no chromium on PATH: run .ci/chromium, or set WHICHONE_CHROMIUM")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


@pytest.fixture(scope="module")
def browser(launch):
    return launch()


@pytest.fixture
def page(browser):
    """A tab that fails the test if a script throws or breaks the content security policy."""
    page = browser.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def visit(serve):
    """Opens the playground on a scene, and waits for its examples."""

    def visit(page, scene=None):
        service = Service(Scene.load(example("kitchen")) if scene is None else scene)
        page.goto(serve(create_app([playground_router(service)], max_body=MAX_BODY)))
        page.wait_for_selector("#examples button")
        return Playground(page)

    return visit


class Playground:
    """What a visitor does on the page."""

    def __init__(self, page):
        self.replies, self.box = page.locator(".reply"), page.get_by_label("What you say")
        self.chips, self._page = page.locator("#examples button"), page

    def say(self, text):
        count = self.replies.count()
        self.box.fill(text)
        self.box.press("Enter")
        expect(self.replies).to_have_count(count + 1)
        return self.replies.last.inner_text()

    def thing(self, id_):
        return self._page.locator(f"[data-id='{id_}']")

    def centre(self, id_):
        box = self.thing(id_).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def expect_marked(self, mark, *ids):
        expect(self._page.locator(f".thing.{mark}")).to_have_count(len(ids), timeout=60_000)
        for id_ in ids:
            expect(self.thing(id_)).to_contain_class(mark)

    def scene(self):
        """The scene as the editor gives it."""
        self._page.get_by_label("Open or edit").click()
        expect(self._page.locator("#editor")).to_be_visible()
        text = self._page.locator("#source").input_value()
        self._page.get_by_role("button", name="Cancel").click()
        return Scene.from_dict(parse_yaml(text))
