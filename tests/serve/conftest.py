import os
import shutil
import threading

import pytest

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
    from playwright.sync_api import sync_playwright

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
