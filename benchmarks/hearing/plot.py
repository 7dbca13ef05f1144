"""Misses against false alarms, as the listener is made bolder and more cautious."""

from itertools import islice
from unittest.mock import patch

from matplotlib.figure import Figure

from benchmarks.hearing import command_trials as trials
from benchmarks.hearing.tutorial import tutorial
from testkit.listening import commands, listen
from voicecaller.hearing.acceptance.talk import Talk

CAUTIONS = (0.05, 0.25, 1, 4, 16)


def draw(kitchens, path):
    meant = [trials.computer, trials.bingo, trials.repeat_or_correction, trials.stop]
    wanted = [trial for make in meant for trial in islice(make(kitchens), 0, None, 5)]
    unwanted = list(islice(trials.other_words(kitchens), 0, None, 2))

    def failed(listener):
        return [
            100
            * sum(not t.passed(commands(listener(t.scene, t.expectation))) for t in each)
            / len(each)
            for each in (unwanted, wanted)
        ]

    usual, points = Talk.caution, []
    for times in CAUTIONS:
        with patch.object(Talk, "caution", lambda *args, times=times: times * usual(*args)):
            points.append(failed(listen))
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*points, strict=True), "o-", label="voicecaller, from cautious to bold")
    axes.plot(*points[CAUTIONS.index(1)], "*", markersize=16, label="voicecaller as shipped")
    axes.plot(*failed(tutorial), "s", markersize=9, label="tutorial recipe")
    axes.set_xlabel(f"Other single words obeyed, % of {len(unwanted)}")
    axes.set_ylabel(f"Claims and commands missed, % of {len(wanted)}")
    axes.set(xlim=0, ylim=0)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path)
