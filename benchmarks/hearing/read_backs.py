"""Five-number claims, heard by a listener and checked by the real game.

A simulated claimant reads her line, then answers the caller's questions truthfully and by voice.
"""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.hearing.talker import Talker
from testkit.table import after_calls
from voicecaller.game.state import Mode

MOST_UTTERANCES = 16
DRAWS = 10
CALLED_A_COLUMN = 7


def claims(listen, kitchens, seed):
    """One line's outcomes: as a true claim, then as five false ones, each lacking one number.

    In a false claim every other ball has been called, so any slip in that number could win.
    An outcome is the verdict (None if there was none) and how often the claimant had to speak.
    """
    columns = _draw(seed % DRAWS)
    rng = np.random.default_rng([kitchens.held_out, seed])
    line = [int(rng.choice(column)) for column in columns]
    talker = Talker(listen, replace(kitchens, clatter=seed % 2 == 1), seed)
    records = [sum(columns, ())]
    records += [tuple(ball for ball in range(1, 76) if ball != lacking) for lacking in line]
    return [_claim(deepcopy(_claimed(called)), line, talker) for called in records]


def _draw(seed):
    rng = np.random.default_rng(seed)
    picks = (rng.choice(15, CALLED_A_COLUMN, replace=False) + low for low in range(1, 76, 15))
    return [tuple(map(int, column)) for column in picks]


@cache
def _claimed(called):
    game = after_calls(called).play("bingo")
    game.events.clear()
    return game


def _claim(game, line, talker):
    spoken = 0
    while game.state.checking and not game.verdicts and spoken < MOST_UTTERANCES:
        talker.tell(game, _answer(game, line, spoken), spoken)
        spoken += 1
    return game.verdicts[0][0] if game.verdicts else None, spoken


def _answer(game, line, spoken):
    """What she says next: words and balls."""
    mode, sheet = game.state.mode, game.state.round.claim.sheet
    if mode in (Mode.ASK_UNCALLED, Mode.ASK_NUMBER, Mode.ASK_READING):
        return ["Yes." if set(sheet.asked) <= set(line) else "No."]
    if mode is not Mode.READING:
        return ["No."]
    if not set(sheet.balls) <= set(line) or sheet.free:
        return ["Start again."]
    left = [ball for ball in line if ball not in sheet.balls]
    # After a few tries she slows down to one number a breath.
    return left[:1] if spoken >= 4 else left
