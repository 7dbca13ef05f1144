"""Real games, stopped at each kind of thing that the page has to show."""

import tempfile
from functools import cache
from pathlib import Path

from testkit.table import Game
from voicecaller.board.server import Board
from voicecaller.board.view import View
from voicecaller.game.inputs import CardOffered, Faults
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.cards import Card

CARDS = "--cards tests/samples/cards-75-v1.csv --draws 1,29,43,48,75"
TICKETS = "--cards tests/samples/cards-90-v1.csv --draws 1,32,40,52,82"
FIVE_CALLS = "start / next / next / next / next"
CARD_1 = "1 29 43 48 75 / 7 18 40 60 64 / 3 20 57 69 / 5 28 33 50 74 / 2 19 39 51 72"
_NUMBERS = [int(each) for each in CARD_1.split() if each != "/"]
SHOP_CARD = Card("1", (*_NUMBERS[:12], 0, *_NUMBERS[12:]), "75")
A_LINE = "--draws 1,16,31,46,61"
WON = f"{FIVE_CALLS} / bingo / 1 16 31 46 61"
ELEVEN = "--players Margaret,Dorothy,Frank,Bartholomew,Joan,Alice,Robert,Mabel,Winifred,Sam,Doris"
FAULT = Faults(("The microphone is unplugged. Plug it in again, or choose another one.",))
OFFERED = CardOffered(SHOP_CARD, doubts=(6,))
PROGRAMME = """Notice: Welcome to Friday bingo
90-ball; prize: a tin of shortbread
break
75-ball: four corners
30-ball
"""


def _ticket_1():
    row = Path(TICKETS.split()[1]).read_text().splitlines()[1]
    return ",".join(filter(None, row.split(",")[1:]))


_STAGE = "bingo / card 1 / no / no"
_FIVE_MORE = " / ".join(["next"] * 5)

# Each has the game's options, then its inputs.
SCENES = {
    "lobby": (f"--programme PROGRAMME {ELEVEN}", "repeat"),
    "drawing": ("--pace 8", "start / silence 25"),
    "90-ball": ("--game 90 --pace 60", f"{FIVE_CALLS} / next"),
    "80-ball": ("--game 80", f"{FIVE_CALLS} / next"),
    "paused": ("--game 30", f"{FIVE_CALLS} / pause", FAULT),
    "own card": ("--draws 1,29,43,48", f"add my card / {CARD_1} / yes / start / next / next"),
    "new card": ("", "add my card / 1 29 43 48 75 / 7 18"),
    "whose card?": (ELEVEN, OFFERED),
    "playing on": (
        f"{A_LINE} {ELEVEN} --winners all",
        f"Frank has left / Sam has left / Joan has left / {WON} / Mabel / no / no / next",
    ),
    "whole name?": ("", "add a player", Command(Intent.SPELLING, "z o e", spelling="zoe")),
    "themed claim": ("--theme seaside --cards 7:3", f"{FIVE_CALLS} / bingo / card 1 / yes"),
    "race won": ("--game race", "start / automatic / silence 60"),
    "race": ("--game race", FIVE_CALLS),
    "quit?": ("", f"{FIVE_CALLS} / quit"),
    "uncalled?": (A_LINE, f"{FIVE_CALLS} / bingo / 1 16 31 46 62"),
    "sixty cards": ("--cards 5:60", f"{FIVE_CALLS} / bingo"),
    "more cards": ("--game 80 --cards 5:100", f"{FIVE_CALLS} / bingo"),
    "ruling?": (CARDS, f"{FIVE_CALLS} / bingo / host ruling / yes"),
    "who?": (f"{A_LINE} {ELEVEN}", WON),
    "who? with a fault": (f"{CARDS} {ELEVEN}", f"{FIVE_CALLS} / bingo / card 1", FAULT),
    "anyone else?": (TICKETS, f"{FIVE_CALLS} / bingo / card 1"),
    "full house": (
        f"--cards {TICKETS.split()[1]} --draws {_ticket_1()} --programme PROGRAMME",
        " / ".join([FIVE_CALLS, _STAGE, _FIVE_MORE, _STAGE, _FIVE_MORE, _STAGE]),
    ),
}


class Shown(Game):
    """A game with a board beside it."""

    board = None

    def serve(self, port=0, key=None):
        self.board = Board(self.state, self.loop.table, port, key)
        return self.board

    def update(self, t, state, events):
        super().update(t, state, events)
        if self.board:
            self.board.update(t, state, events)


class _Viewed(Game):
    view = None

    def update(self, t, state, events):
        super().update(t, state, events)
        if self.view:
            self.view.follow(t, state, events)


@cache
def scene_view(name):
    options, *inputs = SCENES[name]
    with tempfile.TemporaryDirectory() as folder:
        (programme := Path(folder, "games.txt")).write_text(PROGRAMME)
        game = _Viewed(f"--pace manual --seed 1 {options.replace('PROGRAMME', str(programme))}")
    game.view = View(game.state, game.loop.table)
    for each in inputs:
        (game.play if isinstance(each, str) else game.hear)(each).finish_speaking()
    return game.view.snapshot()
