"""Give a script or a recording the sentence model, but only if it has words that need it."""

import sys
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from voicecaller.models.arrival import Arrival, still_wanted
from voicecaller.models.catalogue import MEANING, Choices
from voicecaller.phrases.understanding import Understanding

if TYPE_CHECKING:  # Slow to import.
    from voicecaller.phrases.meaning import Meaning

POLL_S = 0.02


def load_meaning(folder: Path) -> "Meaning":
    from voicecaller.phrases.meaning import Meaning

    return Meaning(folder, still_wanted=still_wanted)


def understanding_on_demand(choices: Choices) -> Understanding:
    """It blocks once, to fetch and load the model. A chosen folder is checked at once."""
    if MEANING.turned_off(choices.get(MEANING)):
        return Understanding()
    arrival = Arrival(MEANING, choices.get(MEANING), load_meaning)

    @cache
    def meaning() -> "Meaning | None":
        arrival.start()
        with closing(arrival):
            while arrival.pending():
                arrival.stop_waiting_if_slow()
                time.sleep(POLL_S)
        if arrival.problem:
            print(f"voicecaller: Only listed wordings count. {arrival.problem}", file=sys.stderr)
        return arrival.loaded

    return Understanding(meaning)
