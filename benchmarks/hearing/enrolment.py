"""A 75-ball card, read out a row at a time and enrolled by the real game.

The reader answers truthfully. She notices a slip only when asked, or in the final read-back.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.hearing.talker import Talker
from testkit.table import Game
from voicecaller.game.state import Mode

MOST_UTTERANCES = 20
ROW_ENDS = (5, 10, 14, 19, 24)


class Outcome(NamedTuple):
    right: bool | None  # None if no card was enrolled.
    questions: int  # The final "is that right?" included.
    utterances: int


def enrol(listen, kitchens, seed):
    rng = np.random.default_rng([kitchens.held_out, seed, 24])
    columns = [rng.choice(15, 5, replace=False) + low for low in range(1, 76, 15)]
    card = [int(ball) for at, ball in enumerate(np.transpose(columns).ravel()) if at != 12]
    game = Game().play("add my card")
    talker = Talker(listen, replace(kitchens, clatter=seed % 2 == 1), seed)
    questions = spoken = 0
    while game.state.enrolment and spoken < MOST_UTTERANCES:
        questions += game.state.mode is not Mode.ENROLLING
        talker.tell(game, _answer(game, card), spoken)
        spoken += 1
    enrolled = [[ball for row in e["rows"] for ball in row if ball] for e in game.all("enrolled")]
    return Outcome(enrolled == [card] if enrolled else None, questions, spoken)


def _answer(game, card):
    mode, sheet = game.state.mode, game.state.enrolment.sheet
    read = sheet.balls
    if mode is Mode.ENROLLING:
        return card[len(read) : next(end for end in ROW_ENDS if end > len(read))]
    if mode is Mode.ASK_SQUARE:
        right = card[read.index(sheet.asked[0])]
        return ["Yes."] if right == sheet.asked[0] else ["No,", right]
    if mode is not Mode.ASK_ENROL:
        return ["No."]
    slips = [(heard, right) for heard, right in zip(read, card, strict=True) if heard != right]
    return [slips[0][0], "should be", slips[0][1]] if slips else ["Yes."]
