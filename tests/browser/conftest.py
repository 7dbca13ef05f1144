import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.scenes import Shown


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "Chromium is missing. Run script/setup test."
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


@pytest.fixture
def host():
    with ExitStack() as stack:

        def start(options, **serving):
            game = Shown(f"--pace manual --seed 1 {options}")
            stack.enter_context(closing(game.serve(**serving)))
            return game

        yield start
