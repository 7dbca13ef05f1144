"""The page in headless Chromium, against the real game on loopback."""

import json
import os
import queue
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from testkit.model import model_folder
from testkit.table import Game
from voicecaller.board import network
from voicecaller.board.server import Board
from voicecaller.game.inputs import Faults, Notice

SIZES = {
    "small phone": (320, 568),
    "phone": (390, 760),
    "upright tablet": (768, 1024),
    "tablet": (1024, 768),
    "television's own browser": (960, 480),
    "television": (1920, 1080),
}
CARDS = "--cards tests/samples/cards-75-v1.csv --draws 1,29,43,48,75"
TICKETS = "--cards tests/samples/cards-90-v1.csv --draws 1,32,40,52,82"
FIVE_CALLS = "start / next / next / next / next"
MARKUP = "<img src=x onerror=alert(1)>&amp;"
# The parts of the page whose content does not fit them, or that stick out of the screen.
OVERFLOWING = """() => [
    document.documentElement,
    ...document.querySelectorAll(
        "#top, #stage, #record, #check, #results, #said, #recent li, #controls button, .square"),
].filter((part) => {
    const scrolls = part === document.documentElement && innerWidth < 704;
    const slack = part.matches(".square") ? part.clientHeight / 5 : 2;  // A font's own margin.
    return part.scrollWidth > part.clientWidth + 1
        || (!scrolls && part.scrollHeight > part.clientHeight + slack);
}).map((part) => part.id || `${part.tagName} ${part.textContent.slice(0, 12)}`)"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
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


class Shown(Game):
    """A game with a board beside it."""

    board = None

    def serve(self, port=0, share=False):
        self.board = Board(self.state, self.loop.table, port, share)
        return self.board

    def update(self, t, state, events):
        super().update(t, state, events)
        if self.board:
            self.board.update(t, state, events)


@pytest.fixture
def host():
    with ExitStack() as stack:

        def start(options, **serving):
            game = Shown(f"--pace manual --seed 1 {options}")
            stack.enter_context(closing(game.serve(**serving)))
            return game

        yield start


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


def assert_fits(page):
    for name, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(done))")
        assert page.evaluate(OVERFLOWING) == [], name


def presses(game, count):
    lines, deadline = [], time.monotonic() + 30
    while len(lines) < count and time.monotonic() < deadline:
        lines += game.board.pressed()
        time.sleep(0.01)
    return lines


@pytest.fixture
def live_url(tmp_path):
    """The real command, with no sound device and nobody at the keyboard."""
    command = [sys.executable, "-m", "voicecaller", "play", "--json", "--port", "0"]
    command += ["--model", str(model_folder()), "--speech-rate", "200", "--pace", "manual"]
    command += ["--pattern", "corners", "--draws", "1,2,61,62", "--no-double-calls"]
    nothing = "no such device"
    command += ["--microphone", nothing, "--speaker", nothing]
    environment = os.environ | {"VOICECALLER_HOME": str(tmp_path)}
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as process:
        lines = queue.SimpleQueue()
        threading.Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()
        try:
            event = json.loads(lines.get(timeout=60))
            assert event["event"] == "board"
            yield event["url"]
        finally:
            process.terminate()
        assert process.wait(timeout=30) == 0


def test_a_table_with_no_microphone_plays_a_whole_round_by_the_buttons(page, live_url):
    def press(label, part, text):
        if label in ("Resume", "Yes", "No"):
            page.wait_for_timeout(510)  # Any sooner after the last answer is a double tap.
        page.get_by_role("button", name=label, exact=True).click()
        expect(page.locator(part)).to_contain_text(text)

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    visit(page, live_url)
    for device in ("microphone", "speaker"):
        expect(page.locator("#faults")).to_contain_text(device)
    press("Start", "#count", "1 of 75")
    press("Pause", "#status", "Paused")
    press("Resume", "#status", "Playing")
    press("Next", "#count", "2 of 75")
    for count in (3, 4):
        page.wait_for_timeout(1800)  # The game takes two requests in 1.5 s as one.
        press("Next", "#count", f"{count} of 75")
    expect(page.get_by_role("img", name="O 62", exact=True)).to_be_visible()
    expect(page.locator("#recent li")).to_have_text(["O 61", "B 2", "B 1"])
    press("Repeat", "#heard", "repeat")
    press("Bingo", "#status", "Checking a claim")
    press("Host ruling", "#said", "you decide")
    press("Yes", "#said", "record a win")
    press("Yes", "#check", "By the host's ruling")
    assert_accessible(page)
    press("No", "#heard", "no")
    press("No", "#status", "Waiting to start")
    expect(page.locator("#winners")).to_have_text("Four corners: winner 1")
    assert all(url.startswith(live_url) for url in requests)


def test_a_page_opened_mid_round_is_right_and_then_follows_a_known_cards_win(page, host):
    game = host(f"{CARDS} --players Ann,Bob").play("start / next / next / next")
    visit(page, game.board.url)
    expect(page.locator("#board .called")).to_have_text(["1", "29", "43", "48"])
    expect(page.locator("#said")).to_contain_text("G, 48")
    expect(page.locator("#heard")).to_have_text("Heard: next")
    expect(page.locator("#pictures .needed")).to_have_count(15)
    game.play("next / bingo / card 1 / Ann")
    expect(page.get_by_role("region", name="Winner: Ann, card 1")).to_be_visible()
    expect(page.locator("#check .claimed")).to_have_text(["1", "29", "43", "48", "75"])
    expect(page.locator("#winners")).to_have_text("One line: Ann")
    assert_fits(page)
    assert_accessible(page)


def test_ninety_ball_on_a_phone_in_white_on_black(page, host):
    game = host(TICKETS).play(f"{FIVE_CALLS} / bingo / card 1 / no / no")
    visit(page, game.board.url)
    choose(page, "White on black")
    game.play(" / ".join(["next"] * 5) + " / bingo / card 2 / yes")
    expect(page.locator("#check-title")).to_have_text("Card 2: not a win yet")
    expect(page.locator("#board .square")).to_have_count(90)
    expect(page.locator("#check .square")).to_have_count(27)
    expect(page.locator("#pattern-title")).to_have_text("Two lines")
    assert_fits(page)
    page.set_viewport_size({"width": 390, "height": 760})
    expect(page.get_by_role("button", name="Bingo")).to_be_in_viewport(ratio=1)
    expect(page.locator("html")).to_have_css("color", "rgb(255, 255, 255)")
    assert_accessible(page)


def test_the_race_on_a_tablet_in_yellow_on_black(page, host):
    game = host("--game race").play("start")
    visit(page, game.board.url)
    choose(page, "Yellow on black")
    page.reload()
    expect(page.locator("html")).to_have_css("color", "rgb(255, 255, 0)")
    dealt = game.all("dealt")[0]
    numbers = [*dealt["player"], *dealt["computer"]]
    expect(page.locator(".hand .square")).to_have_text([str(number) for number in numbers])
    game.play("automatic / silence 60")
    last, result = game.all("call")[-1], game.all("closed")[0]["result"]
    titles = {"player": "You win!", "computer": "The computer wins", "draw": "A draw"}
    expect(page.locator("#check-title")).to_have_text(titles[result])
    expect(page.locator(".hand h2")).to_have_text(
        [f"You: {last['player']} of 15", f"Computer: {last['computer']} of 15"]
    )
    expect(page.locator(".hand .called")).to_have_count(last["player"] + last["computer"])
    assert_fits(page)
    page.set_viewport_size({"width": 1024, "height": 768})
    page.get_by_text("Display").click()
    assert_accessible(page)


def test_names_labels_and_messages_stay_text_and_long_ones_fit(page, host):
    name = f"{MARKUP} WWWWWW"
    game = host(f"{CARDS} --players {shlex.quote(name)}")
    visit(page, game.board.url)
    game.play(f"{FIVE_CALLS} / bingo / card 1 / player 1 / {MARKUP}")
    game.hear(Faults((f"{MARKUP} is unplugged. " * 4,))).finish_speaking()
    game.hear(Notice(f"{MARKUP} and so on. " * 6)).finish_speaking()
    expect(page.locator("#said")).to_contain_text("and so on")
    for part in ("#check-title", "#winners", "#heard", "#said", "#faults"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert_fits(page)


def test_the_keyboard_reaches_everything_and_a_double_tap_is_one_press(page, host):
    game = host("")
    visit(page, game.board.url)
    for _ in range(5):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    assert presses(game, 5) == ["bingo", "repeat", "pause", "next", "start"]
    game.play("start")
    expect(page.get_by_role("button", name="Repeat")).to_be_focused()
    page.wait_for_timeout(510)
    page.evaluate(
        "for (const line of ['next', 'next']) document.querySelector(`[value=${line}]`).click()"
    )
    page.keyboard.press("Alt+p")
    assert presses(game, 2) == ["next", "pause"]

    usual = page.locator("#number").bounding_box()["height"]
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "ArrowDown", "Tab", "Space", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_text("Display")).to_be_focused()
    expect(page.locator("#board")).to_be_hidden()
    assert page.locator("#number").bounding_box()["height"] > usual * 1.3


def test_the_page_says_when_the_caller_is_gone_and_comes_back_by_itself(page, host):
    game = host("--draws 7").play("start")
    visit(page, game.board.url)
    game.board.close()
    expect(page.locator("#status")).to_contain_text("Not connected")
    button = page.get_by_role("button", name="Next")
    expect(button).to_be_disabled()
    button.click(force=True)
    again = host("--game 90 --draws 88", port=urlsplit(game.board.url).port).play("start")
    expect(page.get_by_role("img", name="88", exact=True)).to_be_visible()
    expect(page.locator("#status")).to_have_text("Listening")
    page.get_by_role("button", name="Pause").click()
    assert presses(again, 1) == ["pause"]


def test_a_link_that_falls_silent_is_not_trusted(page, host):
    game = host("")
    page.clock.install()
    visit(page, game.board.url)
    page.clock.pause_at(time.time() + 5)
    page.clock.fast_forward(9000)
    expect(page.locator("#status")).to_contain_text("Not connected")
    page.clock.resume()
    expect(page.locator("#status")).to_have_text("Waiting to start")


def test_a_shared_page_shows_its_code_and_says_when_its_key_is_old(page, host, monkeypatch):
    monkeypatch.setattr(network, "home_addresses", list)  # So that its link is on loopback.
    game = host("", share=True)
    visit(page, game.board.url)
    page.get_by_text("Display").click()
    expect(page.locator("#invitation")).to_have_text(game.board.url)
    assert page.get_by_alt_text("QR code").evaluate("(code) => code.decode().then(() => true)")
    game.board.close()
    host("", share=True, port=urlsplit(game.board.url).port)
    expect(page.locator("#status")).to_contain_text("Old link")
