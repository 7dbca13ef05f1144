"""Wordings that the grammars do not list, through the real sentence model and recognisers."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from testkit.caller import environment
from testkit.listening import commands, listen, understanding
from testkit.scenes import Kitchens
from testkit.voices import say
from voicecaller.errors import UserError
from voicecaller.game.expectation import listening_for
from voicecaller.phrases.commands import Command, Overheard, Topic
from voicecaller.phrases.meaning import Meaning
from voicecaller.phrases.understanding import Understanding

UNLISTED = [
    ("drawing", "goodness, the numbers are coming much too quickly for us", "slower", ()),
    ("drawing", "I wonder if forty two has been out at some point", "was_called", (42,)),
    ("drawing", "just a minute, I've knocked my glasses off", "pause", ()),
    ("drawing", "well would you believe it, I've got a whole line", "claim", ()),
    ("lobby", "I think we have played enough bingo for one evening", "quit", ()),
    ("reading", "sorry everybody, I was looking at the wrong numbers, forget it", "never_mind", ()),
]
TALK = ["I very nearly had a line", "she won last month", "did you call the dentist"]


def moment(topic):
    return replace(listening_for(Topic(topic)), players=("Ann", "Bob"))


def in_kitchen(text):
    return Kitchens(held_out=False).said(say("rms", text), 1, noise_down=20)


@pytest.mark.parametrize(("topic", "text", "intent", "numbers"), UNLISTED)
def test_an_unlisted_wording_means_the_same_typed_and_spoken(topic, text, intent, numbers):
    without_model = Understanding().understand(text, moment(topic), typed=True)
    assert isinstance(without_model, Command) == (intent == "pause")  # Any request to wait waits.
    typed = understanding().understand(text, moment(topic), typed=True)
    assert isinstance(typed, Command)
    heard = commands(listen(in_kitchen(text), moment(topic)))
    assert [(each.intent, each.numbers) for each in (typed, *heard)] == [(intent, numbers)] * 2


@pytest.mark.parametrize("text", TALK)
def test_talk_stays_talk(text):
    assert understanding().understand(text, moment("drawing"), typed=True) == Overheard(text)
    assert commands(listen(in_kitchen(text), moment("drawing"))) == []


@pytest.mark.parametrize(
    "text", ["what was the fifth number", "which N's are left", "faster by three seconds"]
)
def test_what_is_beyond_the_caller_is_not_taken_for_the_nearest_command(text):
    found = understanding().understand(text, moment("drawing"), typed=True)
    assert found == Overheard(text, addressed=True)


def test_a_guess_takes_its_names_from_the_words():
    command = understanding().understand("how is our Bob getting along", moment("drawing"))
    assert (command.intent, command.player) == ("card_progress", "Bob")


@pytest.mark.parametrize(
    ("text", "label"),
    [("Card B two.", "B2"), ("Card one twenty three.", "123"), ("Card purple.", "Purple")],
)
def test_a_label_is_heard_among_thousands(text, label):
    labels = ("B2", "Purple", *map(str, range(1, 10_000)))
    heard = commands(listen(in_kitchen(text), replace(moment("reading"), cards=labels)))
    assert [(each.intent, each.card) for each in heard] == [("card", label)]


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "tokenizer.json").write_text("{")
    with pytest.raises(UserError, match=r"sentence model .* is damaged"):
        Meaning(tmp_path, tmp_path)


@pytest.mark.parametrize(
    ("options", "intents"),
    [([], ["start", "slower", "pause"]), (["--meaning-model", "none"], ["start", "pause"])],
)
def test_a_script_uses_the_model_but_runs_without_it(tmp_path, options, intents):
    script = tmp_path / "evening.txt"
    script.write_text(f"start\n{UNLISTED[0][1]}\n{UNLISTED[2][1]}\n")
    command = [sys.executable, "-m", "voicecaller", "replay", script, "--json", *options]
    printed = subprocess.check_output(command, env=environment(tmp_path))
    events = map(json.loads, printed.splitlines())
    assert [event["intent"] for event in events if event["event"] == "heard"] == intents
