"""The page beside a live caller, with the real models and voice on a private sound server."""

import time

from playwright.sync_api import expect

from testkit.caller import Caller, only
from testkit.pulse import Room
from tests.audio.test_live import say
from tests.browser.pages import button, visit

OPTIONS = ("--pace", "manual", "--draws", "1,16,31,46,61", "--no-double-calls")
OPTIONS += ("--speech-rate", "130", "--board", "--port", "0")
NOTE_CAPTIONS = """() => {
    const said = document.getElementById("said");
    window.captions = [];
    new MutationObserver(() => captions.push(said.textContent)).observe(said, { childList: true });
}"""


def test_the_page_keeps_step_with_what_is_spoken_heard_and_left_unanswered(page, tmp_path):
    status, question = page.locator("#status"), page.locator("#question")

    def answer(asked, seconds, words):
        caller.expect("say", asked)
        time.sleep(seconds)
        say(room, words)

    with (
        Room() as room,
        Caller(tmp_path, *OPTIONS, variables=room.variables) as caller,
    ):
        visit(page, caller.expect("board")["url"])
        page.evaluate(NOTE_CAPTIONS)
        button(page, "Start").click()
        caller.expect("say", "B, 1")
        expect(status).to_have_text("Listening", timeout=200_000)  # Once the models have loaded.

        # The round is announced in one step, but its lines are captioned as each is spoken.
        started = caller.events.index(only(caller.events, "heard")[0])
        first, *_, call = (event["text"] for event in only(caller.events[started:], "say"))
        expect(page.locator("#said")).to_contain_text(call)
        captions = page.evaluate("captions")
        assert any(first in each and call not in each for each in captions), captions

        room.unplug("microphone")
        expect(status).to_have_text("Paused: a sound fault")
        expect(page.locator("#faults")).to_contain_text("unplugged")
        room.plug_in("microphone")
        expect(status).to_have_text("Listening")
        expect(page.locator("#faults")).to_be_empty()

        for call in ("I, 16", "N, 31", "G, 46", "O, 61"):
            caller.type("next")
            caller.expect("say", call)
            time.sleep(1.6)  # The game takes two in 1.5 s as one.
        button(page, "Bingo").click()
        answer("Read me", 2.5, "one, sixteen, thirty one, forty six, sixty two")
        expect(question).to_contain_text("62")
        expect(page.locator("#check .missing")).to_have_text(["62"])
        expect(page.locator("#check .missing")).to_have_css("border-style", "dashed")
        expect(page.locator("#heard")).to_contain_text("sixty two")
        answer("Did I hear right", 5, "sixty one")

        expect(question).to_contain_text("anyone else")
        expect(page.locator("#check .called")).to_have_text(["1", "16", "31", "46", "61"])
        expect(question).to_contain_text("Last chance")
        caller.expect("closed")
        expect(question).to_be_empty()
        expect(button(page, "Yes")).to_have_count(0)
        expect(status).to_have_text("Waiting to start")
    assert "no" not in [event["intent"] for event in only(caller.events, "heard")]
