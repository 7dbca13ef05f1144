"""The baseline. It runs against the first release's modules, which have since changed."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from voicecaller.audio import BLOCK
from voicecaller.hearing.listener import Listener
from voicecaller.phrases.commands import ClaimUnclear, Command, Expectation
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.rules.patterns import STANDARD


def typed(text, now):
    """As its game did, it tries other phases too."""
    others = () if now.phase == "break" else ("drawing", "lobby", "reading")
    for phase in (now.phase, *others):
        command = phrasebook(replace(now, phase=phase)).parse(text, typed=True)
        unasked = ("numbers", "yes", "no", "player", *["claim"] * (phase != "drawing"))
        if command and (phase == now.phase or command.intent not in unasked):
            return [command]
    return []


def spoken(place, now):
    folder, model = map(Path, sys.argv[1:])
    listener, silence = Listener(model, now), np.zeros(BLOCK, np.float32)
    blocks = np.load(folder / f"{place}.npy").reshape(-1, BLOCK)
    return [h for block in blocks for h in listener.feed(block, silence, None)] + listener.flush()


outcomes = []
for place, (text, phase, game, cage) in enumerate(json.load(sys.stdin)):
    patterns = tuple((said, p.name) for p in STANDARD if p.game == game for said in p.spoken)
    now = Expectation(phase, game, cage, players=("Ann", "Bob"), patterns=patterns)
    found = spoken(place, now) if sys.argv[1:] else typed(text, now)
    obeyed = [(each.intent, each.numbers) for each in found if isinstance(each, Command)]
    outcomes.append((obeyed, ClaimUnclear() in found))
json.dump(outcomes, sys.stdout)
