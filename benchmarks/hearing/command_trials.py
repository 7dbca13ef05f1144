"""Commands and claims that should be heard, and talk that should not."""

from dataclasses import replace
from itertools import islice, product

import numpy as np

from benchmarks.hearing.trials import Measure, Trial, in_kitchens, real_words, synthetic
from testkit.listening import CAGE, COMPUTER, DRAWING, MOMENTS, READING, YES_OR_NO, caller
from testkit.rooms import at_level
from testkit.speeches import every_speech
from testkit.voices import SHOUTS, read, say, shouted
from voicecaller.audio import RATE
from voicecaller.game.expectation import listening_for
from voicecaller.phrases.commands import Command, Expectation, Intent, Overheard, Topic, Unsure
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.speech.calls import call_text

CLAIMS = ("Bingo, bingo!", "I've got bingo!", "Oh, bingo!", "Bingo! Bingo! Bingo!")
TABLE_TALK = (
    *("I love bingo.", "I nearly had bingo.", "See you next week.", "Bingo is such fun."),
    *("That's not bingo.", "Nobody has bingo yet.", "She always gets bingo.", "Almost bingo."),
    *("Is that bingo?", "We played bingo on Sunday.", "I need one more for bingo."),
    *("Come on, forty two.", "Twenty two.", "Sixteen, thirty one.", "I need seven.", "Five."),
    *("I have twelve.", "I've got sixty.", "Be quiet.", "Oh no.", "So close!", "Not again."),
    *("Pass the biscuits.", "More tea?", "Don't stop.", "I can't wait.", "Who's next?"),
    *("The next one is mine.", "Big deal.", "Dingo.", "Ringo.", "Window.", "Bring it on."),
    *("Here we go.", "Thank you.", "Good luck.", "My collection.", "Where is Pete?", "Hello!"),
    *("Nothing.", "Yes!", "Got it.", "What a mess.", "Let it go.", "Been there.", "I think so."),
)


def computer(kitchens):
    return in_kitchens(kitchens, COMPUTER, real_words(kitchens, "computer"), takes=2, noise_down=10)


def bingo(kitchens):
    shouts = [
        (f"{form} {voice}", shouted(say(voice, "Bingo!"), *how), "bingo")
        for voice, (form, how) in product(kitchens.voices, SHOUTS.items())
    ]
    return in_kitchens(kitchens, DRAWING, [*shouts, *synthetic(kitchens, CLAIMS)], takes=6)


def computer_in_homes(kitchens):
    homes = replace(kitchens, measured=True)
    return in_kitchens(homes, COMPUTER, real_words(homes, "computer"), takes=2)


def bingo_in_homes(kitchens):
    return bingo(replace(kitchens, measured=True))


def plain_bingo(kitchens):
    return in_kitchens(kitchens, DRAWING, synthetic(kitchens, ["Bingo!"]), takes=15)


def repeat_or_correction(kitchens):
    return in_kitchens(kitchens, DRAWING, synthetic(kitchens, ["Repeat.", "Correction."]), takes=12)


def yes_or_no(kitchens):
    return in_kitchens(kitchens, YES_OR_NO, real_words(kitchens, "yes", "no"), takes=2)


def stop(kitchens):
    return in_kitchens(kitchens, DRAWING, real_words(kitchens, "stop"), takes=3)


def other_words(kitchens):
    return in_kitchens(
        kitchens, DRAWING, real_words(kitchens, "other", "digits", meant=False), takes=2
    )


def other_words_as_answers(kitchens):
    return in_kitchens(kitchens, YES_OR_NO, real_words(kitchens, "other", meant=False))


def other_words_as_numbers(kitchens):
    return in_kitchens(kitchens, READING, real_words(kitchens, "other", meant=False))


def table_talk(kitchens):
    return in_kitchens(kitchens, DRAWING, synthetic(kitchens, TABLE_TALK, meant=False))


def table_talk_with_cage(kitchens):
    return in_kitchens(kitchens, CAGE, synthetic(kitchens, TABLE_TALK, meant=False))


def every_command(kitchens):
    tried = set()
    for moment in MOMENTS:
        entries = [e for e in phrasebook(moment).entries if e.say and e.key not in tried]
        tried |= {entry.key for entry in entries}
        yield from in_kitchens(kitchens, moment, synthetic(kitchens, [e.example for e in entries]))


def over_a_call(louder, drift_ppm=0, count=60):
    """A shout over the first, second or third call that the listener ever hears."""

    def trials(kitchens):
        for seed in range(count):
            balls = np.random.default_rng(seed).choice(75, 1 + seed // 3 % 3) + 1
            calls = [caller(call_text(int(ball), "75", True, False)) for ball in balls]
            voice = kitchens.voices[seed // 9 % len(kitchens.voices)]
            scene = kitchens.called(calls, seed, louder, say(voice, "Bingo!"), drift_ppm)
            yield Trial(f"{voice} {len(calls)}", scene, DRAWING, Command(Intent.CLAIM))

    return trials


def own_voice(kitchens, speeches=None):
    """All that the caller can say, 0 to 20 dB louder than a player, with nobody else there."""
    speeches = speeches or every_speech()
    moments = (CAGE, READING, MOMENTS[1], Expectation("sharing"), MOMENTS[5])
    for seed, first in enumerate(range(0, len(speeches), 4)):
        texts = speeches[first : first + 4]
        louder, drift_ppm = (0, 10, 20)[seed // 3 % 3], 100 * (seed % 2)
        scene = kitchens.called(list(map(caller, texts)), seed, louder, None, drift_ppm, gap=1.0)
        yield Trial(" ".join(texts), scene, moments[seed % len(moments)], None)


def under_an_unheard_caller(kitchens):
    """As in a replay: the caller speaks, but only the player is in the recording."""
    speech = caller("Say start when ready. Shout bingo if you win, and answer yes or no. I, 22.")
    said = [
        ("Bingo!", DRAWING),
        ("Start.", MOMENTS[1]),
        ("No.", YES_OR_NO),
        ("Twenty two.", READING),
    ]
    for seed, ((text, moment), voice, _) in enumerate(product(said, kitchens.voices, range(3))):
        scene = kitchens.called([speech], seed, None, say(voice, text))
        yield Trial(f"{text} {voice}", scene, moment, phrasebook(moment).parse(text))


def over_talk(kitchens):
    """A shout 10 dB louder than someone who talks on throughout."""
    readers = [read(path) for path in kitchens.recordings("talk")[:6]]
    for seed, (reader, voice, take) in enumerate(product(readers, kitchens.voices, (1, 2))):
        sound = at_level(reader[30 * take * RATE :][: 8 * RATE], -36)
        shout = at_level(say(voice, "Bingo!"), -26)
        sound[5 * RATE : 5 * RATE + len(shout)] += shout
        yield Trial(voice, kitchens.said(sound, seed, 20), DRAWING, Command(Intent.CLAIM))


def after_talk(kitchens):
    """The claim word a second after someone as loud stops talking."""
    readers = [read(path) for path in kitchens.recordings("talk")[:6]]
    clips = []
    for take, (name, word, text) in enumerate(islice(real_words(kitchens, "computer"), 48)):
        before = readers[take % len(readers)][(take + 1) * 4 * RATE :][: 4 * RATE]
        parts = at_level(before, -26), np.zeros(RATE, np.float32), at_level(word, -26)
        clips.append((name, np.concatenate(parts), text))
    return in_kitchens(kitchens, COMPUTER, clips)


def noise_alone(kitchens):
    """Twenty seconds of each noise, while an answer or a number is awaited."""
    for seed, moment in enumerate([Expectation("confirm-number"), DRAWING] * 15):
        yield Trial("noise", kitchens.empty(20, seed), moment, None)


def talk(kitchens):
    """Each reader's whole recording, in a kitchen of its own."""
    for seed, path in enumerate(kitchens.recordings("talk")):
        yield Trial(path.stem, kitchens.said(read(path), seed), listening_for(Topic.DRAWING), None)


def is_question(hearing):
    """Whether the caller would ask about it, or say that it missed it. A claim's is a hold."""
    return isinstance(hearing, Unsure) or (isinstance(hearing, Overheard) and hearing.addressed)


def scraps_of_talk(kitchens):
    """Half a second to a second and a half, cut from the talk and heard alone."""
    rng = np.random.default_rng(0)
    clips = []
    for path in kitchens.recordings("talk"):
        sound = read(path)
        for start in rng.integers(len(sound) - 2 * RATE, size=20):
            scrap = sound[start : start + int(rng.uniform(0.5, 1.5) * RATE)]
            if scrap.std() > sound.std() / 2:
                clips.append((f"{path.stem} {start / RATE:.1f}", scrap, None))
    return in_kitchens(kitchens, DRAWING, clips)


HEARD = {
    "computer": Measure('Claim word "computer", real voices, noise 10 dB down', "92%", computer),
    "computer-homes": Measure("The same in measured rooms, 15 dB down", "92%", computer_in_homes),
    "bingo": Measure('"Bingo": plain, drawn out, high and repeated', "92%", bingo),
    "bingo-homes": Measure("The same in measured rooms", "92%", bingo_in_homes),
    "repeat": Measure('"Repeat" and "correction"', "90%", repeat_or_correction),
    "yes-no": Measure("Yes and no, real voices", "90%", yes_or_no),
    "stop": Measure('"Stop", real voices', "80%", stop),
    "commands": Measure("Every command's example", "", every_command),
    "over-0": Measure("Claim over a call, caller as loud", "85%", over_a_call(0)),
    "over-10": Measure("Claim over a call, caller 10 dB louder", "60%", over_a_call(10)),
    "over-20": Measure("Claim over a call, caller 20 dB louder", "", over_a_call(20)),
    "drift": Measure("The same at 10 dB, clocks 100 ppm apart", "", over_a_call(10, 100)),
    "unheard": Measure("An answer over a caller that is not recorded", "", under_an_unheard_caller),
    "over-talk": Measure("Claim over other talk, 10 dB louder than it", "", over_talk),
    "after-talk": Measure("Claim word one second after other talk", "", after_talk),
}
IGNORED = {
    "other": Measure("Other single words obeyed, real voices", "at most 5%", other_words),
    "answers": Measure("The same while a question is open", "", other_words_as_answers),
    "as-numbers": Measure("The same during a read-back", "", other_words_as_numbers),
    "scraps": Measure("Lone scraps of real talk obeyed", "", scraps_of_talk),
    "table": Measure('Table talk such as "I love bingo" obeyed', "", table_talk),
    "table-cage": Measure("The same with a cage", "", table_talk_with_cage),
    "noise": Measure("Twenty seconds of kitchen noise obeyed", "", noise_alone),
    "own": Measure("The caller's own voice obeyed, four speeches a trial", "none", own_voice),
}
