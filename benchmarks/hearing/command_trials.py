"""Commands and claims that should be heard, and talk that should not."""

from dataclasses import replace
from itertools import islice, product

import numpy as np

from benchmarks.hearing.trials import LineTrial, Measure, Trial, in_kitchens, real_words, synthetic
from benchmarks.understanding import lines
from testkit import parts
from testkit.listening import CAGE, COMPUTER, DRAWING, MOMENTS, READING, YES_OR_NO, caller
from testkit.rooms import at_level
from testkit.speeches import every_speech
from testkit.voices import SHOUTS, read, say, shouted, trimmed
from voicecaller.audio import RATE
from voicecaller.audio.files import read_blocks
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


def shouts(kitchens):
    clips = []
    for repository, path, start, stop in parts.shouts(kitchens.speech, kitchens.held_out):
        sound = np.concatenate(list(read_blocks(kitchens.shouts / repository / path)))
        span = slice(*(int(float(edge) * RATE) if edge else None for edge in (start, stop)))
        clips.append((f"{repository}/{path}", trimmed(sound[span]), "bingo"))
    return in_kitchens(replace(kitchens, clatter=True), listening_for(Topic.DRAWING), clips, 12)


def shouts_in_homes(kitchens):
    return shouts(replace(kitchens, measured=True))


def exclaimed(kitchens):
    """Each of an announcer's longer words in turn is the claim word."""
    for path in kitchens.recordings("exclaimed"):
        word = path.stem.split("_")[0]
        if word in ("begin", "combo", "loser", "winner", "medic", "reloading", "sniper", "level"):
            moment, clips = replace(DRAWING, claim_word=word), [(word, trimmed(read(path)), word)]
            yield from in_kitchens(replace(kitchens, clatter=True), moment, clips, takes=12)


def wordings(talk):
    """Each line once, in one of the voices, rooms and noises by turns."""

    def trials(kitchens):
        for line in lines.lines(lines.HELD_OUT if kitchens.held_out else "second"):
            if line.is_talk == talk:
                sound = say(kitchens.voices[line.place % len(kitchens.voices)], line.phrase)
                scene, moment = kitchens.said(sound, line.place), lines.expectation(line.moment)
                yield LineTrial(
                    f"{line.moment}: {line.phrase}", scene, moment, None if talk else line
                )

    return trials


def computer(kitchens):
    return in_kitchens(kitchens, COMPUTER, real_words(kitchens, "computer"), takes=2, noise_down=10)


def bingo(kitchens):
    shouts = [
        (f"{form} {voice}", shouted(say(voice, "Bingo!"), *how), "bingo")
        for voice, (form, how) in product(kitchens.voices, SHOUTS.items())
    ]
    return in_kitchens(kitchens, DRAWING, [*shouts, *synthetic(kitchens, CLAIMS)], takes=6)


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


def other_words_as_numbers(kitchens):
    return in_kitchens(kitchens, READING, real_words(kitchens, "other", meant=False))


def table_talk(kitchens):
    return in_kitchens(kitchens, DRAWING, synthetic(kitchens, TABLE_TALK, meant=False))


def every_command(kitchens):
    tried = set()
    for moment in (replace(each, patterns=lines.expectation("lobby").patterns) for each in MOMENTS):
        entries = [
            e for e in phrasebook(moment).entries if e.say and e.example and e.key not in tried
        ]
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


def talk(kitchens):
    """Each reader's whole recording, in a kitchen of its own."""
    for seed, path in enumerate(kitchens.recordings("talk")):
        yield Trial(path.stem, kitchens.said(read(path), seed), listening_for(Topic.DRAWING), None)


def is_question(hearing):
    """Whether the caller would ask about it, or say that it missed it. A claim's is a hold."""
    return isinstance(hearing, Unsure) or (isinstance(hearing, Overheard) and hearing.addressed)


HEARD = {
    "shouts": Measure('Real "Bingo", in clatter', shouts),
    "shouts-homes": Measure("The same in measured rooms", shouts_in_homes),
    "exclaimed": Measure("A real announcer's words as claim words, in clatter", exclaimed),
    "wordings": Measure("Natural wordings", wordings(talk=False)),
    "computer": Measure('Claim word "computer", real voices, noise 10 dB down', computer),
    "bingo": Measure('Synthetic "Bingo", plain, drawn out, high and repeated', bingo),
    "repeat": Measure('"Repeat" and "correction"', repeat_or_correction),
    "yes-no": Measure("Yes and no, real voices", yes_or_no),
    "stop": Measure('"Stop", real voices', stop),
    "commands": Measure("Every command's example", every_command),
    "over-0": Measure("Claim over a call, caller as loud", over_a_call(0)),
    "over-10": Measure("Claim over a call, caller 10 dB louder", over_a_call(10)),
    "over-20": Measure("Claim over a call, caller 20 dB louder", over_a_call(20)),
    "drift": Measure("The same at 10 dB, clocks 100 ppm apart", over_a_call(10, 100)),
    "unheard": Measure("An answer over a caller that is not recorded", under_an_unheard_caller),
    "over-talk": Measure("Claim over other talk, 10 dB louder than it", over_talk),
    "after-talk": Measure("Claim word one second after other talk", after_talk),
}
IGNORED = {
    "look-alikes": Measure("Talk that is worded like a command", wordings(talk=True)),
    "other": Measure("Other single words, real voices", other_words),
    "as-numbers": Measure("The same during a read-back", other_words_as_numbers),
    "table": Measure('Table talk such as "I love bingo"', table_talk),
    "own": Measure("The caller's own voice, four speeches a trial", own_voice),
}
