"""The page in headless Chromium, against the real game on loopback."""

import shlex
import subprocess
import time
from urllib.parse import urlsplit

from playwright.sync_api import expect

from testkit.caller import NO_MODELS, Caller
from testkit.pictures import picture_of
from tests.browser.pages import (
    PHONE,
    SCREENS,
    SIDEWAYS,
    TELEVISION,
    UPRIGHT_TABLET,
    assert_accessible,
    assert_fits,
    button,
    choose,
    presses,
    resize,
    tap,
    visit,
)
from tests.browser.scenes import A_LINE, CARDS, FIVE_CALLS, SHOP_CARD, TICKETS, WON
from voicecaller.board import key, network
from voicecaller.game.events import Said
from voicecaller.game.inputs import Faults, Notice

MARKUP = "<img src=x onerror=alert(1)>&amp;"


def words(game, count):
    return [press.command.text for press in presses(game, count)]


def pixels(locator):
    return float(locator.evaluate("(part) => parseFloat(getComputedStyle(part).fontSize)"))


def test_a_table_with_no_sound_plays_by_the_buttons_and_keeps_its_link(page, tmp_path):
    def press(label, part, text):
        button(page, label).click()
        expect(page.locator(part)).to_contain_text(text)

    def play(*options):
        options = (*NO_MODELS, "--pace", "manual", "--share", *options)
        return Caller(tmp_path, *options, stdin=subprocess.DEVNULL)

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    options = ("--port", 0, "--pattern", "corners", "--draws", "1,2,61,62", "--players", "Ann,Bob")
    with play(*options) as caller:
        link = urlsplit(caller.expect("board")["url"])
        url = f"http://127.0.0.1:{link.port}{link.path}"
        visit(page, url)
        expect(page.locator("#faults")).to_contain_text("microphone")
        press("Start", "#count", "1 of 75")
        press("Pause", "#status", "Paused")
        press("Resume", "#status", "cannot hear")
        for count in (2, 3, 4):
            page.wait_for_timeout(1800 * (count > 2))  # The game takes two in 1.5 s as one.
            press("Next", "#count", f"{count} of 75")
        expect(page.get_by_role("img", name="O 62", exact=True)).to_be_visible()
        expect(page.locator("#recent li")).to_have_text(["O 61", "B 2", "B 1"])
        press("Bingo", "#status", "Checking a claim")
        press("Host ruling", "#question", "you decide")
        press("Yes", "#question", "record a win")
        press("Yes", "#question", "Who is the winner?")
        assert_fits(page, "#choices button", [PHONE, SIDEWAYS, UPRIGHT_TABLET])
        assert_accessible(page)
        press("Bob", "#check-title", "Winner: Bob")
        press("No", "#question", "Last chance")
        press("No", "#status", "Waiting to start")
        expect(page.locator("#said")).to_contain_text("the winner is Bob")
    expect(page.locator("#status")).to_contain_text("Not connected")  # It was killed.
    expect(button(page, "Start")).to_be_disabled()
    assert_fits(page, sizes=[PHONE, SIDEWAYS, UPRIGHT_TABLET])
    with play("--port", link.port) as caller:
        expect(page.locator("#status")).to_have_text("Waiting to start")
        caller.process.terminate()
        assert caller.process.wait(timeout=30) == 0
    expect(page.locator("#status")).to_have_text("The caller has stopped")
    with play("--port", link.port, "--new-key"):
        expect(page.locator("#status")).to_contain_text("Old link")
    assert all(each.startswith(url) for each in requests)


def test_a_page_opened_mid_round_is_right_and_then_follows_a_known_cards_win(page, host):
    game = host(f"{CARDS} --players Ann,Bob").play("start / next / next / next")
    visit(page, game.board.url)
    expect(page.locator("#board .called")).to_have_text(["1", "29", "43", "48"])
    expect(page.locator("#said")).to_contain_text("G, 48")
    expect(page.locator("#heard")).to_have_text("Heard: next")
    expect(page.locator("#pictures .needed")).to_have_count(15)
    game.play("next / bingo")
    tap(page, game, "Card 1")
    tap(page, game, "Ann")
    expect(page.get_by_role("region", name="Winner: Ann, card 1")).to_be_visible()
    expect(page.locator("#check .claimed")).to_have_text(["1", "29", "43", "48", "75"])
    expect(page.locator("#winners")).to_have_text("One line: Ann")
    assert_fits(page)
    assert_accessible(page)


def test_a_late_tap_answers_no_other_question_and_cannot_land_on_start(page, host):
    game = host("--draws 1,16,31,46,61").play(f"{FIVE_CALLS} / bingo / 1 16 31 46 61")
    page.clock.install()
    visit(page, game.board.url)
    expect(button(page, "No")).to_be_enabled()
    game.board.show_hearing(True)  # A sign of life, before the clock jumps.
    page.clock.pause_at(time.time() + 4)
    asked = game.state.question
    button(page, "No").click()
    assert [press.question for press in presses(game, 1)] == [asked]
    game.play("no")  # From another tablet, a moment sooner.
    while "Last chance" not in page.locator("#question").text_content():
        page.clock.run_for(1)
    page.clock.run_for(600)
    button(page, "No").click(force=True)
    button(page, "Repeat").click()
    assert words(game, 1) == ["repeat"]
    page.clock.resume()

    def boxes(label):
        for size in SCREENS:
            resize(page, size)
            yield button(page, label).bounding_box()

    before = list(boxes("No"))
    game.play("silence 10")
    for no, start in zip(before, boxes("Start"), strict=True):
        assert start["y"] + start["height"] <= no["y"]


def test_one_of_many_cards_is_typed_and_eighty_ball_has_its_colours(page, host):
    game = host("--game 80 --cards 5:100").play(f"{FIVE_CALLS} / bingo")
    visit(page, game.board.url)
    page.get_by_label("Card number").fill("77")
    assert_fits(page, sizes=[PHONE, TELEVISION])
    tap(page, game, "Check")
    expect(page.locator("#question")).to_have_text("Did you say card 77?")
    expect(page.locator("#board .letter").first).to_have_css("background-color", "rgb(255, 0, 0)")
    assert_fits(page)


def test_an_evening_with_a_programme_and_the_hosts_own_card(page, host, tmp_path):
    prize = "<b>soap</b> &amp; a flannel"
    (tmp_path / "games.txt").write_text(f"75-ball: one line; prize: {prize}\nbreak\n30-ball\n")
    game = host(f"--programme {tmp_path}/games.txt --players Ann,Bob --draws 1,29,43,48,75")
    visit(page, game.board.url)
    game.play("add my card / 1 29 43 48 75 / 7 18")
    expect(page.locator("#check-detail")).to_have_text("7 of 24 numbers")
    assert_fits(page, "#check")
    game.play("40 60 64 / 3 20 57 69 / 5 28 33 50 74 / 2 19 39 51 72 / yes")
    expect(page.locator("#evening")).to_contain_text(prize)
    assert_fits(page)
    assert_accessible(page)
    game.play("start / next / next / next")
    expect(page.locator(".hand p")).to_have_text("Needs 75 for row 1")
    expect(page.locator("#prize")).to_have_text(f"Prize: {prize}")
    assert_fits(page)
    game.play("next / no / no")
    expect(page.locator("#status")).to_have_text("Paused: a break")
    game.play("start / next / next")
    expect(page.locator("#board .square")).to_have_count(30)
    assert_fits(page, sizes=[PHONE, TELEVISION])
    game.play("new round / yes / skip this game")
    expect(page.locator("#lists")).to_have_text(f"Tonight's winnersOne line: the host ({prize})")


def test_skip_game_asks_first_and_can_be_undone(page, host, tmp_path):
    (tmp_path / "games.txt").write_text("30-ball\n90-ball\n")
    game, asking = host(f"--programme {tmp_path}/games.txt"), page.get_by_role("dialog")
    visit(page, game.board.url)
    button(page, "Skip game").click()
    button(asking, "Cancel").click()
    button(page, "Repeat").click()
    assert words(game, 1) == ["repeat"]
    page.wait_for_timeout(510)
    button(page, "Skip game").click()
    tap(asking, game, "Skip game")
    expect(page.locator("#place")).to_have_text("Game 2 of 2: 90-ball")
    tap(page, game, "Go back a game")
    expect(page.locator("#place")).to_have_text("Game 1 of 2: 30-ball")
    button(page, "Skip game").click()
    game.play("start")
    expect(asking).to_be_hidden()


def test_a_winners_name_is_put_right_by_a_button_or_by_typing(page, host):
    game = host(f"{A_LINE} --players Ann,Bob").play(f"{WON} / Ann")
    visit(page, game.board.url)
    resize(page, PHONE)
    button(page, "Wrong name").click()
    assert_accessible(page)
    tap(page, game, "Bob")
    expect(page.locator("#check-title")).to_have_text("Winner: Bob")
    game.play("no / no")
    expect(page.locator("#status")).to_have_text("Waiting to start")
    button(page, "Wrong name").click()
    page.get_by_label("Another name").fill("Zoë")
    tap(page, game, "Change")
    expect(page.locator("#winners")).to_have_text("One line: Zoë")


def test_a_phone_adds_a_card_from_a_photo_which_counts_only_after_a_yes(page, host, monkeypatch):
    def take(picture):
        with page.expect_file_chooser() as camera:
            button(page, "Add a card from a photo").click()
        assert camera.value.element.get_attribute("capture") == "environment"
        with page.expect_response("**/photo", timeout=200_000):
            camera.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture})
        for given in game.board.pressed():
            game.hear(given).finish_speaking()

    monkeypatch.setattr(network, "home_addresses", list)  # So that its link is on loopback.
    game = host("--players Ann,Bob", key=key.new_key())
    resize(page, PHONE)
    visit(page, game.board.url)
    take(b"not a picture")
    expect(page.locator("#photo-news")).to_have_text(game.said)
    assert "not a JPEG" in game.said
    take(picture_of([SHOP_CARD]))
    squares = [str(number or "FREE") for number in SHOP_CARD.squares]
    expect(page.locator("#check .square")).to_have_text(squares)
    expect(page.locator("#question")).to_contain_text("Whose")
    tap(page, game, "Bob")
    expect(page.locator("#check-title")).to_have_text("New card for Bob")
    assert_fits(page, "#check", [PHONE])
    assert game.state.deck.cards == ()
    tap(page, game, "Yes")
    (kept,) = game.state.deck.cards
    assert (kept.squares, kept.player) == (SHOP_CARD.squares, "Bob")
    expect(button(page, "Add a card from a photo")).to_be_enabled()


def test_ninety_ball_on_a_phone_in_white_on_black(page, host):
    game = host(TICKETS).play(f"{FIVE_CALLS} / bingo / card 1 / no / no")
    visit(page, game.board.url)
    choose(page, "White on black")
    game.play(" / ".join(["next"] * 5) + " / bingo / card 2 / yes")
    expect(page.locator("#check-title")).to_have_text("Ticket 2: not a win yet")
    expect(page.locator("#board .square")).to_have_count(90)
    expect(page.locator("#check .square")).to_have_count(27)
    expect(page.locator("#pattern-title")).to_have_text("Two lines")
    assert_fits(page)
    resize(page, PHONE)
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
    assert_fits(page, "#call, .hand", [PHONE, SIDEWAYS])
    game.play("automatic / silence 60")
    last, result = game.all("call")[-1], game.all("closed")[0]["result"]
    titles = {"player": "You win!", "computer": "The computer wins", "draw": "A draw"}
    expect(page.locator("#check-title")).to_have_text(titles[result])
    expect(page.locator(".hand h2")).to_have_text(
        [f"You: {last['player']} of 15", f"Computer: {last['computer']} of 15"]
    )
    expect(page.locator(".hand .called")).to_have_count(last["player"] + last["computer"])
    assert_fits(page)
    assert_fits(page, "#check, .hand", [PHONE, SIDEWAYS])
    resize(page, (1024, 768))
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


def test_a_long_caption_keeps_its_size_and_turns_its_own_pages(page, host):
    game, said = host(""), page.locator("#said")
    page.clock.install()
    visit(page, game.board.url)
    usual = pixels(said)
    game.board.update(99, game.state, [Said(f"This is line {n} of the answer.") for n in range(30)])
    expect(said.locator("span")).to_have_count(30)
    assert pixels(said) == usual
    expect(said.locator("span").first).to_be_in_viewport()
    for _ in range(20):
        game.board.show_hearing(True)  # A sign of life, as the clock races.
        page.clock.run_for(1000)
    assert said.evaluate("(box) => box.scrollTop") > 0


def test_the_text_size_enlarges_the_words_and_keeps_the_question_in_view(page, host):
    game = host("--draws 1,16,31,46,61").play(f"{FIVE_CALLS} / bingo / 1 16 31 46 61")
    visit(page, game.board.url)
    usual = pixels(page.locator("#question"))
    choose(page, "150%")
    assert_fits(page, sizes=[UPRIGHT_TABLET, TELEVISION])
    choose(page, "200%")
    for size in (UPRIGHT_TABLET, (1280, 720)):
        resize(page, size)
        page.reload()
        for part in (page.locator("#question"), button(page, "Yes"), button(page, "No")):
            expect(part).to_be_in_viewport(ratio=0.98)
    assert pixels(page.locator("#question")) > 1.4 * usual


def test_a_slow_browser_skips_to_the_newest_view(page, host):
    game = host("")
    visit(page, game.board.url)
    page.evaluate(
        """() => {
            window.drawn = 0;
            new MutationObserver(() => {
                window.drawn += 1;
                for (const until = performance.now() + 300; performance.now() < until; );
            }).observe(document.getElementById("said"), { childList: true });
        }"""
    )
    for count in range(60):
        game.board.update(10 * count, game.state, [Said(f"Line {count}.")])
        time.sleep(0.01)
    expect(page.locator("#said")).to_have_text("Line 59.")
    assert page.evaluate("drawn") < 30


def test_the_keyboard_reaches_everything_and_a_double_tap_is_one_press(page, host):
    game = host("")
    visit(page, game.board.url)
    expect(button(page, "Start")).to_be_enabled()
    page.keyboard.press("Tab")
    expect(button(page, "Add a card from a photo")).to_be_focused()
    page.keyboard.press("Tab")  # Display.
    for _ in range(5):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    assert words(game, 5) == ["bingo", "repeat", "pause", "next", "start"]
    game.play("start")
    expect(page.get_by_role("button", name="Repeat")).to_be_focused()
    page.wait_for_timeout(510)
    page.evaluate(
        "for (const line of ['next', 'next']) document.querySelector(`[value=${line}]`).click()"
    )
    page.keyboard.press("Alt+p")
    assert words(game, 2) == ["next", "pause"]
    page.wait_for_timeout(510)
    for clicker in ("PageUp", "PageDown"):
        page.keyboard.press(clicker)
    assert words(game, 2) == ["repeat", "next"]

    usual = page.locator("#number").bounding_box()["height"]
    menu, dark = ("Shift+Tab", "Shift+Tab", "Enter"), ("Tab", "ArrowDown")
    huge, full_screen = ("Tab", "Tab", "Space"), ("Tab", "Tab", "Tab", "Enter")
    for name in menu + dark + huge + full_screen:
        page.keyboard.press(name)
    page.wait_for_function("() => document.fullscreenElement")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_text("Display")).to_be_focused()
    expect(page.locator("#board")).to_be_hidden()
    assert page.locator("#number").bounding_box()["height"] > usual * 1.3


def test_a_quit_is_no_lost_link_and_the_page_comes_back_by_itself(page, host):
    game = host("--draws 7").play("start")
    visit(page, game.board.url)
    game.play("quit / yes").board.close()
    page.wait_for_event("requestfailed")  # It has knocked, so it knows that the link is down.
    expect(page.locator("#status")).to_have_text("Good night")
    expect(button(page, "Next")).to_be_disabled()
    button(page, "Next").click(force=True)
    again = host("--game 90 --draws 88", port=urlsplit(game.board.url).port).play("start")
    expect(page.get_by_role("img", name="88", exact=True)).to_be_visible()
    expect(page.locator("#status")).to_have_text("Listening")
    button(page, "Pause").click()
    assert words(again, 1) == ["pause"]


def test_a_link_that_falls_silent_is_not_trusted(page, host):
    game = host("")
    page.clock.install()
    visit(page, game.board.url)
    page.clock.pause_at(time.time() + 5)
    page.clock.fast_forward(9000)
    expect(page.locator("#status")).to_contain_text("Not connected")
    page.clock.resume()
    expect(page.locator("#status")).to_have_text("Waiting to start")


def test_a_shared_page_shows_its_code(page, host, monkeypatch):
    monkeypatch.setattr(network, "home_addresses", list)  # So that its link is on loopback.
    game = host("", key=key.new_key())
    visit(page, game.board.url)
    page.get_by_text("Display").click()
    expect(page.locator("#invitation")).to_have_text(game.board.url)
    assert page.get_by_alt_text("QR code").evaluate("(code) => code.decode().then(() => true)")
