import os
import re
import shutil
from pathlib import Path
from threading import get_ident
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from playwright.sync_api import expect, sync_playwright

from tests.conftest import browser_of
from tests.processes import missing, wait_until

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 860}
# The shell builds no window around each page, which saves a quarter of the time.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
NO_OPTIMISING = "--js-flags=--no-turbofan --no-maglev"  # no page lives long enough to repay it
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
NO_IDLING = "--enable-blink-features=NoIdleEncodingForWebTests"  # or a picture waits seconds to be encoded
PATIENCE = 30_000  # milliseconds; only a failing test waits that long
# A theme changes only colours, so the other rules need one pass.
AXE_RULES = {"dark": {}, "light": {"runOnly": ["color-contrast", "link-in-text-block"]}}
RUN_AXE = "async options => ({ violations: (await axe.run(options)).violations })"

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if path is None:
        missing("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[LOOPBACK_ONLY, NO_OPTIMISING, NO_IDLING])


@pytest.fixture(scope="session")
def live_server(live_server):
    """The site serves its own static files, as in use. Django's stand-in has each page fetch them all again."""
    live_server.thread.httpd.set_app(get_wsgi_application())
    return live_server


@pytest.fixture
def last_requests_finish():
    """A request that outlived its page could deadlock with the emptying of the database."""
    busy = set()

    def note(signal, **details):
        (busy.add if signal is request_started else busy.discard)(get_ident())

    request_started.connect(note)
    request_finished.connect(note)
    yield
    wait_until(lambda: not busy)


@pytest.fixture
def open_page(chromium, last_requests_finish):
    """Opens a page in a fresh browser profile. A script error, a CSP report or a 500 fails the test."""
    contexts, faults = [], []

    def open_page(url, user=None, viewport=PHONE, service_workers="block"):
        context = chromium.new_context(
            base_url=url,
            viewport=viewport,
            permissions=["clipboard-read", "clipboard-write"],
            reduced_motion="reduce",
            timezone_id="UTC",
            service_workers=service_workers,
        )
        context.add_init_script(path=Path(__file__).with_name("unhurried.js"))
        contexts.append(context)
        if user:
            session = browser_of(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": url}])
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("response", lambda reply: reply.status >= 500 and faults.append(f"{reply.status} {reply.url}"))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def settle(page):
    """Clicks wait for this by themselves; keys, uploads and reads do not."""
    page.wait_for_load_state()
    expect(page.locator(".htmx-settling")).to_have_count(0)


def see_toast(page, words):
    """It may have come and gone."""
    expect(page.locator("html")).to_have_attribute("data-said", re.compile(words))


def copied(page, button="Copy"):
    """Presses a button that copies, and gives the text."""
    settle(page)
    page.locator("html").evaluate("root => root.dataset.said = ''")
    page.get_by_role("button", name=button, exact=True).click()
    see_toast(page, "Copied")
    return page.evaluate("navigator.clipboard.readText()")


def check_page(page, name=""):
    """No axe violation in either theme and no sideways scrolling. SCREENSHOTS names a folder for pictures."""
    settle(page)
    name = name or urlsplit(page.url).path.strip("/").replace("/", "-") or "home"
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme, rules in AXE_RULES.items():
        page.emulate_media(color_scheme=scheme)
        results = AxeResults(page.evaluate(RUN_AXE, {"resultTypes": ["violations"], "preload": False, **rules}))
        assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} scrolls sideways"
    if folder := os.environ.get("SCREENSHOTS"):
        own_size = page.viewport_size
        for label, size, scheme in (("phone", PHONE, "dark"), ("desktop", DESKTOP, "light")):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=Path(folder) / f"{name}-{label}.png", full_page=True)
        page.set_viewport_size(own_size)
