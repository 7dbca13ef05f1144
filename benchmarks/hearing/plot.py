"""Misses against false alarms, as the listener is made bolder and more cautious."""

from itertools import islice
from unittest.mock import patch

from matplotlib.figure import Figure

from benchmarks.hearing import listeners, trials
from voicecaller.hearing.chatter import Chatter

CAUTIONS = (0.05, 0.25, 1, 4, 16)


def draw(kitchens, path):
    meant = [trials.computer, trials.bingo, trials.repeat_or_correction, trials.stop]
    wanted = [trial for make in meant for trial in islice(make(kitchens), 0, None, 5)]
    unwanted = list(islice(trials.other_words(kitchens), 0, None, 2))

    def failed(listen):
        return [
            100 * sum(not listeners.passes(listen, trial) for trial in each) / len(each)
            for each in (unwanted, wanted)
        ]

    usual, points = Chatter.caution, []
    for times in CAUTIONS:
        with patch.object(Chatter, "caution", lambda *args, times=times: times * usual(*args)):
            points.append(failed(listeners.product))
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*points, strict=True), "o-", label="voicecaller, from cautious to bold")
    axes.plot(*points[CAUTIONS.index(1)], "*", markersize=16, label="voicecaller as shipped")
    axes.plot(*failed(listeners.tutorial), "s", markersize=9, label="tutorial recipe")
    axes.set_xlabel(f"Other single words obeyed, % of {len(unwanted)}")
    axes.set_ylabel(f"Claims and commands missed, % of {len(wanted)}")
    axes.set(xlim=0, ylim=0)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path)
