"""Every kind of view, on every screen and at every text size. One page serves for them all."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    SCREENS,
    TELEVISION,
    UPRIGHT_TABLET,
    Easel,
    assert_fits,
    button,
    resize,
    survey,
)
from tests.browser.scenes import SCENES, scene_view

EVERYTHING = "#middle :is(#ball, h2, p, li, .square), button"
ITEMS = ["Gingerbread man", "Robin", "Christmas pudding", "Elf", "Candlestick", "Sleigh bells"]


@pytest.fixture(scope="module")
def opened(browser):
    with browser.new_context() as context, Easel(context.new_page()) as easel:
        yield easel


@pytest.fixture
def easel(opened):
    survey(opened.page, [100])
    opened.page.evaluate("document.body.classList.remove('huge')")
    return opened


def text_sizes(page):
    return page.locator("[name=size]").evaluate_all("(all) => all.map((each) => +each.value)")


def assert_none_shrinks(steps, where):
    """Each step is a list of texts with their heights."""
    for smaller, larger in pairwise(steps):
        assert [text for text, _ in larger] == [text for text, _ in smaller], where
        pairs = zip(smaller, larger, strict=True)
        assert [text for (text, was), (_, now) in pairs if now < was - 0.1] == [], where


def assert_sound_at_every_size(page, screens=SCREENS):
    sizes = text_sizes(page)
    for screen in screens:
        resize(page, screen)
        found = dict(zip(sizes, survey(page, sizes), strict=True))
        faults = {size: each["faults"] for size, each in found.items() if each["faults"]}
        assert not faults, f"{screen} {faults}"
        assert_none_shrinks([each["pixels"] for each in found.values()], screen)
        for size, each in found.items():
            grown = dict(each["pixels"])["Bingo"] / dict(found[100]["pixels"])["Bingo"]
            assert grown == pytest.approx(size / 100, abs=0.01)


@pytest.mark.parametrize("scene", SCENES)
def test_no_text_size_shrinks_hides_cuts_or_covers_anything(easel, scene):
    easel.show(scene_view(scene))
    assert_sound_at_every_size(easel.page)


@pytest.mark.parametrize("scene", SCENES)
def test_at_the_usual_size_a_television_shows_everything_at_once(easel, scene):
    easel.show(scene_view(scene))
    assert_fits(easel.page, "button" if scene == "more cards" else EVERYTHING, [TELEVISION])


@pytest.mark.parametrize("scene", ["drawing", "own card", "who? with a fault"])
def test_the_huge_ball_is_as_sound(easel, scene):
    easel.show(scene_view(scene))
    easel.page.evaluate("document.body.classList.add('huge')")
    assert_sound_at_every_size(easel.page, [PHONE, UPRIGHT_TABLET, (1280, 720)])


@pytest.mark.parametrize("screen", [TELEVISION, (1366, 768)])
def test_each_step_of_the_browsers_zoom_enlarges_the_words(easel, screen):
    """Zoom gives a page fewer pixels, each of them larger."""
    easel.show(scene_view("who? with a fault"))
    steps = []
    for zoom in (1, 1.25, 1.5, 2, 4):
        resize(easel.page, [round(length / zoom) for length in screen])
        (found,) = survey(easel.page)
        assert found["faults"] == [], zoom
        steps.append([(text, zoom * pixels) for text, pixels in found["pixels"]])
    assert_none_shrinks(steps, screen)
    question = [dict(step)["question"] for step in steps]
    assert all(now > 1.03 * was for was, now in pairwise(question))
    assert question[-1] > 2 * question[0]


def test_a_television_has_a_button_for_each_of_sixty_cards(easel):
    easel.show(scene_view("sixty cards"))
    expect(easel.page.locator("#choices button")).to_have_count(60)
    expect(button(easel.page, "Card 60")).to_have_text("60")
    assert_fits(easel.page, "#choices button", [TELEVISION, (1280, 720)])


def test_the_called_numbers_stay_when_a_known_ticket_ends_the_round(easel):
    easel.show(scene_view("full house"))
    expect(easel.page.locator("#board .called:visible")).to_have_count(15)
    assert_fits(easel.page, EVERYTHING, [TELEVISION, (1366, 768), (1280, 720)])


def test_skip_game_is_half_a_screen_from_start(easel):
    easel.show(scene_view("lobby"))
    for screen in SCREENS:
        resize(easel.page, screen)
        skip, start = (button(easel.page, each).bounding_box() for each in ("Skip game", "Start"))
        assert start["y"] - skip["y"] > screen[1] / 2


@pytest.mark.parametrize("picture", [None, "icon.svg"])
def test_a_word_or_a_picture_can_stand_for_a_ball(easel, picture):
    def themed(shown, number):
        return shown | {"text": ITEMS[int(number) % len(ITEMS)], "picture": picture}

    view = scene_view("paused")
    ball, *recent = (themed(each, at) for at, each in enumerate([view["ball"], *view["recent"]]))
    board = [
        row | {"squares": [themed(each, each["text"]) for each in row["squares"]]}
        for row in view["board"]
    ]
    easel.show(view | {"ball": ball, "recent": recent, "board": board})
    expect(easel.page.get_by_role("img", name=ITEMS[0], exact=True)).to_be_visible()
    expect(easel.page.locator("#board img")).to_have_count(30 if picture else 0)
    assert_sound_at_every_size(easel.page, [PHONE, UPRIGHT_TABLET, TELEVISION])
