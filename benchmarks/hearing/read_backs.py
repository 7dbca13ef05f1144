"""Five-number claims, heard by a listener and checked by the real controller.

A simulated claimant reads her line, then answers the caller's questions truthfully and by voice.
"""

import numpy as np

from testkit.listening import commands
from testkit.table import after_calls
from testkit.voices import real_number, say
from voicecaller.audio import RATE
from voicecaller.game.state import Mode
from voicecaller.phrases.numbers import spell

MOST_UTTERANCES = 16
CALLED = 35
STUDIO = "studio"


def claim(listen, kitchens, seed, true):
    """The verdict (None if there was none), and how often the claimant had to speak."""
    rng = np.random.default_rng([seed, true])
    line = [int(15 * column + rng.integers(1, 16)) for column in range(5)]
    others = [int(ball) for ball in rng.permutation(75) + 1 if ball not in line]
    missing = None if true else line[rng.integers(5)]
    game = after_calls([*others[: CALLED - 5], *(ball for ball in line if ball != missing)])
    game.play("bingo")
    speakers = [*kitchens.voices, STUDIO] if kitchens.held_out else kitchens.voices
    voice = speakers[seed % len(speakers)]
    spoken = 0
    while game.state.checking and not game.verdicts and spoken < MOST_UTTERANCES:
        sound = _sound(_answer(game, line, spoken), voice, kitchens, rng)
        # Her seat and the kind of noise stay the same; the noise itself does not.
        scene = kitchens.said(sound, seed, after=0.9, take=spoken)
        for command in commands(listen(scene, game.expectation)):
            game.hear(command)
        game.finish_speaking()
        spoken += 1
    return game.verdicts[0][0] if game.verdicts else None, spoken


def _answer(game, line, spoken):
    """What she says next: words and balls."""
    mode, claim = game.state.mode, game.state.round.claim
    if mode in (Mode.ASK_UNCALLED, Mode.ASK_NUMBER, Mode.ASK_READING):
        return ["Yes." if set(claim.asked) <= set(line) else "No."]
    if mode is not Mode.READING:
        return ["No."]
    if not set(claim.balls) <= set(line) or claim.free:
        return ["Start again."]
    left = [ball for ball in line if ball not in claim.balls]
    # After a few tries she slows down to one number a breath.
    return left[:1] if spoken >= 4 else left


def _sound(parts, voice, kitchens, rng):
    clips = []
    for part in parts:
        if isinstance(part, str):
            clips.append(say(kitchens.voices[0] if voice == STUDIO else voice, part))
        else:
            clips.append(real_number(part) if voice == STUDIO else say(voice, f"{spell(part)}."))
        clips.append(np.zeros(int(rng.uniform(0.0, 0.3) * RATE), np.float32))
    return np.concatenate(clips[:-1])
