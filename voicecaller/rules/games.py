"""The former names of rules/layouts.py."""

from voicecaller.rules import layouts

Game = layouts.Layout
SEVENTY_FIVE = layouts.DEFAULT
NINETY = layouts.LAYOUTS["90"]
RACE = layouts.RACE
GAMES = {game.name: game for game in (SEVENTY_FIVE, NINETY, RACE)}
LETTERS = SEVENTY_FIVE.letters
BALLS_PER_LETTER = 15
