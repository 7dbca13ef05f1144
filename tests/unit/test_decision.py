"""From transcripts to a verdict, with the fitted weights and no sound."""

from dataclasses import replace

import pytest

from testkit.listening import finished
from voicecaller.game.expectation import listening_for
from voicecaller.hearing import policy
from voicecaller.hearing.examination import Examiner
from voicecaller.hearing.features import Features, Setting
from voicecaller.hearing.probability import REASONS, models
from voicecaller.hearing.report import Fate
from voicecaller.hearing.transcripts import Look
from voicecaller.phrases.commands import Command, Intent, Topic
from voicecaller.phrases.understanding import Understanding

DRAWING = listening_for(Topic.DRAWING)
VOSK = (Look.BRISK, Look.DEEP, Look.PLAIN, Look.SENTENCE)
MODELS = {"vosk": VOSK, "moonshine": (Look.FREE,), "both": (*VOSK, Look.FREE)}


def verdict(scores, looks=MODELS["both"], moonshine=None, expectation=DRAWING, **setting):
    heard = {look: dict(scores) for look in looks}
    if Look.FREE in heard:
        heard[Look.FREE] = (moonshine or scores) | {"": -6.0}
    length = 20 + 2 * len(max(scores, key=scores.get))
    setting = Setting(expectation, length, 6.0)._replace(**setting)
    return finished(Examiner([], Understanding()).judge(heard, setting))


@pytest.mark.parametrize("looks", MODELS.values(), ids=MODELS)
@pytest.mark.parametrize(("text", "intent"), [("bingo", "claim"), ("stop", "pause")])
def test_a_clear_word_is_obeyed_with_either_model_or_both(looks, text, intent):
    found = verdict({text: 0.0}, looks)
    assert (found.fate, found.command.intent) == (Fate.OBEYED, intent)
    assert found.probability > 0.8


@pytest.mark.parametrize("looks", MODELS.values(), ids=MODELS)
def test_a_claim_inside_likelier_talk_is_not_obeyed(looks):
    assert verdict({"i love bingo": 0.0, "bingo": -6.5}, looks).fate is not Fate.OBEYED


@pytest.mark.parametrize("looks", MODELS.values(), ids=MODELS)
def test_a_fainter_claim_is_never_likelier(looks):
    falling = [verdict({"bingo": -odds, "big": 0.0}, looks).probability for odds in range(-2, 7, 2)]
    assert falling == sorted(falling, reverse=True)
    assert falling[0] > 0.8 > 0.5 > falling[-1]


def test_talk_a_doubtful_voice_and_a_clear_second_opinion_each_count_against_a_command():
    scores = {"repeat": 0.0, "pete": -1.0}
    usual = verdict(scores).probability
    assert verdict(scores, talk_just_now=1.0, talk_lately=1.0).probability < usual
    assert verdict(scores, voice=0.0).probability < usual
    assert verdict(scores, moonshine={"pete": 0.0, "repeat": -11.0}).probability < usual


def test_words_that_typing_would_only_ask_about_are_never_obeyed():
    text = "slow down my pen is dry"
    assert not isinstance(Understanding().understand(text, DRAWING), Command)
    assert verdict({text: 0.0}).fate is Fate.ASKED


def test_a_refusal_names_what_decided_it():
    found = verdict({"repeat": 0.0}, voice=-1.0)
    assert found.probability < verdict({"repeat": 0.0}).probability
    assert verdict({"repeat": -6.0, "pete": 0.0}, VOSK).because == "what Vosk heard"


@pytest.mark.parametrize("kind", policy.COSTS)
def test_a_likelier_command_never_fares_worse(kind):
    fates = [policy.COSTS[kind].fate(step / 100) for step in range(101)]
    order = [Fate.REFUSED, Fate.ASKED, Fate.OBEYED]
    assert fates == sorted(fates, key=order.index)
    assert (fates[0], fates[-1]) == (Fate.REFUSED, Fate.OBEYED)


@pytest.mark.parametrize(
    ("intent", "fate"),
    [(Intent.CLAIM, Fate.ASKED), (Intent.PAUSE, Fate.ASKED), (Intent.QUIT, Fate.REFUSED)],
)
def test_an_unlikely_claim_or_stop_is_still_worth_a_question(intent, fate):
    assert policy.costs(Command(intent), Setting(DRAWING, 30, 6.0)).fate(0.2) is fate


@pytest.mark.parametrize(
    ("intent", "risk"),
    [
        (Intent.YES, {"expectation": listening_for(Topic.CONFIRM_NUMBER)}),
        (Intent.CLAIM, {"talk_lately": 1.0}),
        (Intent.CLAIM, {"loudness": 14.0}),
        (Intent.NEXT, {"talk_just_now": 1.0}),
        (Intent.QUIT, {"talk_just_now": 1.0}),
    ],
)
def test_a_command_that_is_only_just_likely_is_asked_about_where_more_is_at_risk(intent, risk):
    calm = Setting(DRAWING, 30, 6.0)
    assert policy.costs(Command(intent), calm).fate(0.55) is Fate.OBEYED
    assert policy.costs(Command(intent), calm._replace(**risk)).fate(0.55) is Fate.ASKED


def test_a_yes_about_a_new_card_decides_no_win_and_so_is_obeyed_like_any_answer():
    enrolling = replace(listening_for(Topic.CONFIRM_NUMBER), enrolling=True)
    assert policy.costs(Command(Intent.YES), Setting(enrolling, 30, 6.0)).fate(0.55) is Fate.OBEYED


def test_the_weights_are_for_these_features():
    assert set(models()) == {"glance", *MODELS}
    assert {len(model.hidden) for model in models().values()} == {len(Features._fields)}
    assert set(REASONS) <= set(Features._fields)


def test_a_stray_word_is_no_stop_for_having_stop_as_its_runner_up():
    assert verdict({"up": 0.0, "stop": -2.2}).fate is Fate.REFUSED
    assert verdict({"up": 0.0, "stop": -2.2}, moonshine={"stop": 0.0}).fate is Fate.OBEYED
    assert verdict({"big": 0.0, "bingo": -2.2}).fate is not Fate.REFUSED
