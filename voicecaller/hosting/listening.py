"""Get a listener ready from whichever models can be had."""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voicecaller.errors import UserError
from voicecaller.hosting.sentence_model import load_meaning
from voicecaller.models.arrival import Arrival
from voicecaller.models.catalogue import MEANING, MODELS, MOONSHINE, RECOGNISERS, VOSK, Choices
from voicecaller.models.download import progress_bar
from voicecaller.models.model import OFF, Model

if TYPE_CHECKING:  # Slow to import.
    from voicecaller.hearing.recogniser import Recogniser

POLL_S = 0.02


def _load_recogniser(model: Model, folder: Path) -> "Recogniser":
    # Imported here, so that the thread that plays the game does not wait for it.
    from voicecaller.hearing import listener, recogniser  # noqa: F401

    return (recogniser.load_vosk if model is VOSK else recogniser.load_moonshine)(folder)


def _second_opinion(folder: Path) -> "Recogniser":
    from voicecaller.hearing.recogniser import load_moonshine

    return load_moonshine(folder, when_needed=True)


# Each runs on a thread of its own.
LOADERS: dict[Model, Callable[[Path], Any]] = {
    VOSK: partial(_load_recogniser, VOSK),
    MOONSHINE: partial(_load_recogniser, MOONSHINE),
    MEANING: load_meaning,
}


class Arrivals:
    """Every wanted model, on its way. Raises UserError for a chosen folder that will not do."""

    def __init__(self, choices: Choices, live: bool = True) -> None:
        wanted = [model for model in MODELS if not model.turned_off(choices.get(model))]
        loaders = dict(LOADERS)
        if not live and VOSK in wanted and VOSK.installed(choices.get(VOSK)):
            loaders[MOONSHINE] = _second_opinion  # A recording can wait, and may hold no numbers.
        self.all: list[Arrival[Any]] = [
            Arrival(model, choices.get(model), loaders[model]) for model in wanted
        ]
        self.recognisers = [each for each in self.all if each.model in RECOGNISERS]
        for place, arrival in enumerate(self.all):
            arrival.start(after=self.all[:place])

    @property
    def one_is_here(self) -> bool:
        """A recogniser is loaded, or loading."""
        return any(not (each.downloading or each.problem) for each in self.recognisers)

    @property
    def share(self) -> float:
        """How far the download is that will first let the caller hear."""
        return max((each.share for each in self.recognisers if each.downloading), default=1.0)

    def close(self) -> None:
        for arrival in self.all:
            arrival.close()

    def shortfall(self) -> str | None:
        """Which recogniser will not come and the remedy, once it is known if the other will."""
        problems = [each.problem for each in self.recognisers if each.problem]
        if len(problems) == len(self.recognisers):
            return " ".join(problems) or "Both speech models are turned off."
        if problems and self.one_is_here:
            return f"I have only one speech model, so I may ask more often. {problems[0]}"
        return None


def ready_recognisers(choices: Choices) -> "list[Recogniser]":
    """Blocks until each model is loaded or given up. What is lacking goes to standard error."""
    choices = {**choices, MEANING: OFF}  # That one is fetched when words need it.
    with closing(Arrivals(choices, live=False)) as arrivals, progress_bar("the models") as progress:
        while [each for each in arrivals.all if each.pending()]:
            if coming := [each for each in arrivals.all if each.share and not each.problem]:
                size = sum(each.model.size for each in coming)
                progress(sum(each.share * each.model.size for each in coming) / size)
            for arrival in arrivals.all:
                if arrivals.one_is_here or all(each.problem for each in arrivals.recognisers):
                    arrival.stop_waiting_if_slow()
            time.sleep(POLL_S)
    recognisers = [each.loaded for each in arrivals.recognisers if each.loaded and not each.problem]
    if not recognisers:
        raise UserError(arrivals.shortfall())
    if lacking := arrivals.shortfall():
        print(f"voicecaller: {lacking}", file=sys.stderr)
    return recognisers
