"""What the browser tests do to a page."""

import json
import time
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from testkit.table import setup
from voicecaller.board.server import Board

PHONE, SIDEWAYS, UPRIGHT_TABLET, TELEVISION = (360, 640), (844, 390), (768, 1024), (1920, 1080)
SCREENS = [(320, 568), PHONE, SIDEWAYS, UPRIGHT_TABLET, (1024, 768), (1280, 720), (1366, 768)]
SCREENS += [TELEVISION]
SURVEY = (Path(__file__).parent / "survey.js").read_text()

expect.set_options(timeout=30_000)


class Easel:
    """The real page, showing whatever view it is given."""

    def __init__(self, page):
        self.page, self._board, self._shown = page, Board(*setup(), 0, None), 0

    def __enter__(self):
        visit(self.page, self._board.url)
        return self

    def __exit__(self, *_):
        self._board.close()

    def show(self, view):
        self._shown += 1
        message = json.dumps({**view, "invitation": str(self._shown)})
        self._board._newest = lambda: message
        self._board.show_hearing(True)
        expect(self.page.locator("#invitation")).to_have_text(str(self._shown))


def visit(page, url):
    page.goto(url)
    expect(page.locator("body")).not_to_have_attribute("data-status", "offline")


def choose(page, label):
    page.get_by_text("Display").click()
    page.get_by_label(label).click()
    page.keyboard.press("Escape")


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def survey(page, sizes=(None,), in_view=""):
    """For each text size, the page's `faults` and the `pixels` of each of its texts."""
    return page.evaluate(SURVEY, [list(sizes), in_view])


def assert_fits(page, whole="", sizes=SCREENS):
    """`whole` names more that must be in view with no scrolling."""
    in_view = "#status, #question, #bar button" + (whole and f", {whole}")
    for size in sizes:
        resize(page, size)
        faults = survey(page, in_view=in_view)[0]["faults"]
        assert not faults, f"{size} {faults}"


def button(page, label):
    return page.get_by_role("button", name=label, exact=True)


def presses(game, count):
    found, deadline = [], time.monotonic() + 60
    while len(found) < count and time.monotonic() < deadline:
        found += game.board.pressed()
        time.sleep(0.01)
    return found


def tap(page, game, label):
    button(page, label).click()
    game.hear(*presses(game, 1)).finish_speaking()
