"""A few seeded cases of each kind that benchmarks/hearing measures, through the real model.

The voices are flite's, in a simulated kitchen with pink noise.
"""

from dataclasses import replace

import numpy as np
import pytest

from testkit.listening import (
    CAGE,
    DRAWING,
    MOMENTS,
    READING,
    YES_OR_NO,
    caller,
    commands,
    holds,
    listen,
    recognisers,
)
from testkit.rooms import at_level, pink_noise
from testkit.scenes import Kitchens, Scene
from testkit.voices import SHOUTS, STRAINS, say, shouted, strained
from voicecaller.audio import BLOCK, RATE
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.meaning import hypothesis
from voicecaller.hearing.voice import NO_VOICE, SURE_VOICE, voice_odds, voice_score
from voicecaller.hearing.vosk.grammar import filler
from voicecaller.phrases.commands import ClaimBegun, Command, Expectation, Intent, Overheard, Topic
from voicecaller.phrases.phrasebook import NUMBER_SLOTS, phrasebook

KITCHENS = Kitchens(held_out=False)
STORY = "We went down to the market on Saturday and looked at all the vegetables for an hour."


def voice(text):
    return say("rms", text)


def in_kitchen(text, seed=1):
    return KITCHENS.said(voice(text), seed, noise_down=20)


def dry(*parts):
    """Sounds, and seconds of digital silence."""
    sound = np.concatenate([np.zeros(int(p * RATE)) if np.isscalar(p) else p for p in parts])
    sound = np.pad(sound, (0, -len(sound) % BLOCK)).astype(np.float32)
    return Scene(sound, np.zeros_like(sound))


def obeyed(scene, expectation=DRAWING, saying=None):
    return [(c.intent, *c.all_numbers) for c in commands(listen(scene, expectation, saying))]


def test_the_model_knows_every_word_of_the_grammars():
    listener = Listener(recognisers(), DRAWING)
    moments = [
        Expectation(phase, game, cage, players=("Ann",), cards=("7",))
        for phase in Topic
        for game in ("75", "90", "race")
        for cage in (False, True)
    ]
    words = {w for m in moments for _, sentence in phrasebook(m).sentences() for w in sentence}
    words |= {word for talk in filler() for word in talk.split()}
    assert [word for word in words - set(NUMBER_SLOTS) if not listener.knows(word)] == []
    assert not listener.knows("tambola")


@pytest.mark.parametrize(
    ("text", "expectation", "meant"),
    [
        ("Bingo, bingo!", DRAWING, ("claim",)),
        ("I've got bingo!", DRAWING, ("claim",)),
        ("Oh, bingo!", DRAWING, ("claim",)),
        ("Computer!", replace(DRAWING, claim_word="Computer"), ("claim",)),
        ("Full house!", replace(DRAWING, game="90"), ("claim",)),
        ("Repeat.", DRAWING, ("repeat",)),
        ("Correction.", DRAWING, ("correction",)),
        ("Stop.", DRAWING, ("pause",)),
        ("Has forty two been called?", DRAWING, ("was_called", 42)),
        ("Start.", MOMENTS[1], ("start",)),
        ("Yes.", YES_OR_NO, ("yes",)),
        ("No.", YES_OR_NO, ("no",)),
        ("No, fifteen.", Expectation("confirm-number"), ("no", 15)),
        ("Fifteen.", READING, ("numbers", 15)),
        ("Fifty.", READING, ("numbers", 50)),
        ("Six seven.", READING, ("numbers", 67)),
        ("B seven, I nineteen, free, G forty six.", READING, ("numbers", 7, 19, 46)),
        ("I have five, twenty two and forty.", READING, ("numbers", 5, 22, 40)),
        ("Card seven.", MOMENTS[2], ("card", 7)),
        ("Maria.", MOMENTS[2], ("player",)),
        ("I twenty six.", CAGE, ("numbers", 26)),
        ("Ball forty two.", MOMENTS[5], ("numbers", 42)),
        ("Resume game.", Expectation("break"), ("resume",)),
    ],
)
def test_a_command_is_heard_once(text, expectation, meant):
    assert obeyed(in_kitchen(text), expectation) == [meant]


@pytest.mark.parametrize("form", SHOUTS)
def test_a_shout_is_a_claim(form):
    assert obeyed(KITCHENS.said(shouted(voice("Bingo!"), *SHOUTS[form]), 1)) == [("claim",)]


@pytest.mark.parametrize("expectation", [DRAWING, CAGE], ids=["drawing", "cage"])
@pytest.mark.parametrize(
    "text",
    [
        "I love bingo.",
        "I nearly had bingo.",
        "See you next week.",
        "Come on, forty two.",
        "Sixteen, thirty one.",
        "Don't stop.",
        STORY,
    ],
)
def test_table_talk_does_nothing(text, expectation):
    assert obeyed(in_kitchen(text), expectation) == []


def test_a_break_ignores_a_claim():
    assert listen(in_kitchen("Bingo!"), Expectation("break"))[0][1] == Overheard("bingo")


def test_the_draw_is_held_soon_after_the_word_and_before_the_decision():
    scene = in_kitchen("Bingo!")
    (held, begun), (decided, claim) = listen(scene, DRAWING)
    assert (begun, claim.intent) == (ClaimBegun(), Intent.CLAIM)
    assert held < scene.end + 0.25 < decided


def test_a_false_hold_is_released():
    found = listen(dry(0.3, voice("Bingo"), 0.16, voice(STORY), 1), DRAWING)
    assert [type(hearing) for _, hearing in found] == [ClaimBegun, Overheard]


def test_a_claim_before_any_win_is_possible_is_delivered_without_a_hold():
    found = listen(in_kitchen("Bingo!"), replace(DRAWING, claim_possible=False))
    assert [hearing for _, hearing in found] == [Command(Intent.CLAIM, "bingo")]


@pytest.mark.parametrize("decibels", [-55, -12])
@pytest.mark.parametrize("margin", [0, 2])
def test_a_bare_clip_is_heard_at_any_level(decibels, margin):
    assert obeyed(dry(margin, at_level(voice("Repeat."), decibels), margin)) == [("repeat",)]


def test_noise_that_starts_and_stops_answers_nothing():
    noise = pink_noise(3 * RATE, np.random.default_rng(1)) / 30
    assert obeyed(dry(1, noise, 2, noise[:8000], 1), Expectation("confirm-number")) == []


def test_a_word_is_found_just_after_noise_begins():
    assert obeyed(dry(2, in_kitchen("Yes.").heard), YES_OR_NO) == [("yes",)]


def test_a_claim_is_heard_after_talk_and_over_it():
    story, shout = at_level(say("slt", STORY), -38), at_level(voice("Bingo!"), -24)
    assert obeyed(dry(story, 0.8, shout / 5, 1)) == [("claim",)]
    both = np.tile(story, 2)
    both[4 * RATE : 4 * RATE + len(shout)] += shout
    assert obeyed(dry(both, 1)) == [("claim",)]


def test_a_pause_after_the_letter_does_not_lose_a_cage_entry():
    assert obeyed(dry(0.3, voice("G."), 0.9, voice("Fifty six."), 1), CAGE) == [("numbers", 56)]


def test_a_pause_between_number_words_is_kept():
    scene = dry(0.3, voice("Thirty."), 0.2, voice("Three."), 1)
    assert obeyed(scene, READING) == [("numbers", 30, 3)]


def test_a_whole_card_is_read_without_a_rest():
    balls = [column * 15 + row for column in range(5) for row in (2, 10, 7, 11, 14)]
    scene = dry(0.3, *(part for ball in balls for part in (voice(f"{ball}."), 0.1)), 1)
    assert scene.seconds > 18
    assert [ball for _, *read in obeyed(scene, READING) for ball in read] == balls


def test_numbers_are_doubtful_only_when_poorly_heard():
    line = voice("Four, twenty five, thirty nine, fifty one, sixty three.")
    (clear,) = commands(listen(dry(0.3, line, 1), READING))
    assert (clear.numbers, clear.doubtful) == ((4, 25, 39, 51, 63), False)
    noisy = [
        c for seed in range(3) for c in commands(listen(KITCHENS.said(line, seed, 4), READING))
    ]
    assert any(command.doubtful for command in noisy)


def test_legal_balls_never_overrule_a_clear_number():
    only_b = replace(READING, legal_balls=frozenset(range(1, 16)))
    assert obeyed(dry(0.3, voice("Fifty."), 1), only_b) == [("numbers", 50)]


def test_the_phase_may_change_in_the_middle_of_a_word():
    scene, listener, found = in_kitchen("Forty seven."), Listener(recognisers(), DRAWING), []
    for count, (heard, played) in enumerate(scene.blocks()):
        if count == round((scene.end - 0.3) * RATE / BLOCK):
            assert listener.talking
            listener.expect(READING)
        found += listener.feed(heard, played, None)
    assert [command.numbers for command in found] == [(47,)]
    assert not listener.talking


@pytest.mark.parametrize(("louder", "drift_ppm"), [(0, 0), (10, 100)])
def test_a_claim_is_heard_over_a_call(louder, drift_ppm):
    calls = [caller("G, 57. G, five seven."), caller("N, 39. N, three nine.")]
    assert obeyed(KITCHENS.called(calls, 2, louder, voice("Bingo!"), drift_ppm)) == [("claim",)]


@pytest.mark.parametrize("louder", [0, 20])
@pytest.mark.parametrize("expectation", [CAGE, Expectation("confirm-number")], ids=["cage", "ask"])
def test_the_callers_own_voice_does_nothing(louder, expectation):
    speeches = [voice(text) for text in ("Bingo!", "I, 26.", "Yes.", "Repeat.")]
    found = listen(KITCHENS.called(speeches, 3, louder, gap=1.0), expectation)
    assert (commands(found), holds(found)) == ([], [])


def test_a_player_is_heard_over_a_caller_who_is_not_in_the_recording():
    prompt = "Cover the free square, and say start when you are ready to play."
    scene = KITCHENS.called([caller(prompt)], 4, None, voice("Start."))
    assert obeyed(scene, MOMENTS[1], saying=prompt) == [("start",)]


def test_a_sentence_under_a_running_hiss_is_surely_a_voice():
    sound = at_level(voice("Could you tell me the last few numbers again?"), -30)
    hiss = np.random.default_rng(0).normal(0, 10 ** (-36 / 20), len(sound)).astype(np.float32)
    assert voice_score(voice_odds(sound + hiss)) > SURE_VOICE
    assert voice_score(voice_odds(hiss)) < NO_VOICE


def test_a_transcript_that_ends_in_a_contraction_is_no_command():
    asked = phrasebook(Expectation("confirm"))
    assert hypothesis("i have", 1.0, asked).command.intent is Intent.YES
    assert hypothesis("i've", 1.0, asked).command is None


@pytest.mark.parametrize("how", STRAINS)
def test_a_strained_shout_is_a_claim(how):
    assert obeyed(KITCHENS.said(strained(voice("Bingo!"), how), 1)) == [("claim",)]


def test_a_shout_that_the_table_answers_at_once_is_a_claim():
    shout, story = at_level(voice("Bingo!"), -24), at_level(say("slt", STORY), -30)
    assert obeyed(dry(0.3, shout, 0.35, story, story, 1)) == [("claim",)]


def test_a_pause_after_a_nickname_does_not_lose_a_cage_entry():
    scene = dry(0.3, voice("Two little ducks,"), 0.9, voice("Twenty two."), 1)
    assert obeyed(scene, replace(CAGE, game="90")) == [("numbers", 22)]
