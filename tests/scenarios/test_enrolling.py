"""Any shop card becomes a known card, and the host plays her own."""

from itertools import pairwise
from random import Random

import pytest

from testkit.table import Game, read
from voicecaller.game.events import Say
from voicecaller.game.settings import Settings
from voicecaller.hosting.narrator import speech
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.numbers import spell
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import CARD_LAYOUTS

ROWS = ["1 29 43 48 75", "7 18 40 60 64", "3 20 free 57 69", "5 28 33 50 74", "2 19 39 51 72"]
CARD = [[int(square) if square.isdigit() else None for square in row.split()] for row in ROWS]
READING = " / ".join(ROWS)
OTHER = "10 22 31 51 73 / 13 18 35 59 72 / 4 30 58 66 / 15 24 39 46 64 / 11 29 33 49 61"
DRAWS = "--pace manual --draws 1,29,43,48,75"


def enrolled(game):
    return [event["rows"] for event in game.all("enrolled")]


@pytest.mark.parametrize("layout", CARD_LAYOUTS.values(), ids=CARD_LAYOUTS)
def test_any_card_is_enrolled_by_rows_or_columns_in_any_breaths(layout):
    random = Random(layout.name)
    for index, card in enumerate(card_set(layout, 9, 8)):
        by_columns = index % 2 and not layout.numbers_per_row
        lines = map(card.column, range(layout.columns)) if by_columns else [card.squares]
        numbers = [number for line in lines for number in line if number]
        cuts = [0, *sorted(random.sample(range(1, len(numbers)), index)), len(numbers)]
        breaths = [", ".join(map(spell, numbers[a:b])) for a, b in pairwise(cuts)]
        game = Game(f"--game {layout.name}").play(f"add my card / {' / '.join(breaths)}")
        assert game.said.count("?") == 1
        assert not enrolled(game)
        assert enrolled(game.play("yes")) == [card.rows]


@pytest.mark.parametrize(
    "second_row",
    [
        "seven eighty forty sixteen sixty four",
        "seven eighteen forty sixty sixty four",
        "7 18 60 64 / 7 18 40 60 64",
        "7 18 / 7 18 40 60 64",
        "7 17 / sorry, 18 / 40 60 64",
        "7 17 40 60 64 / not 17, 18",
        "7 18 41 / scratch that / 40 60 64",
        "7 18 40 60 64 / 40 should be 4",
        "7 29 40 60 64 / 7 18 40 60 64",
    ],
)
def test_mishearings_are_mended_and_corrections_taken(second_row):
    rows = " / ".join([ROWS[0], second_row, *ROWS[2:]])
    assert enrolled(Game().play(f"add my card / {rows} / yes")) == [CARD]


@pytest.mark.parametrize("mend", ["no / 17 should be 18", "no, not 17, 18", f"no / {ROWS[1]}"])
def test_a_mistake_in_the_read_back_can_be_put_right(mend):
    game = Game().play(f"add my card / {READING.replace('18', '17')} / {mend}")
    assert not enrolled(game)
    assert enrolled(game.play("yes")) == [CARD]


@pytest.mark.parametrize("answer", ["no, 29", "29", "no / 29", "7 / 25 should be 29"])
def test_a_doubtful_number_is_asked_about(answer):
    heard = (1, 25, 43, 48, 75)
    rivals = ((1, 25, 43, 48, 7), (1, 29, 43, 48, 75))
    row = Command(Intent.NUMBERS, "", heard, tuple(map(str, heard)), doubtful=True, rivals=rivals)
    game = Game().play("add my card").hear(row).finish_speaking()
    assert game.said == "Did you say 25, two five?"
    assert enrolled(game.play(f"{answer} / {' / '.join(ROWS[1:])} / yes")) == [CARD]


@pytest.mark.parametrize("row", ["three twenty, three, fifty seven sixty nine", "3 20 three 57 69"])
def test_a_three_on_the_free_square_was_free(row):
    rows = " / ".join([*ROWS[:2], row, *ROWS[3:]])
    assert enrolled(Game().play(f"add my card / {rows} / yes")) == [CARD]


@pytest.mark.parametrize("ending", ["never mind", "silence 600"])
def test_nothing_is_enrolled_without_a_yes(ending):
    assert not Game().play(f"add my card / {READING} / {ending}").state.deck


def test_the_caller_marks_the_hosts_card_and_claims_for_her():
    game = Game(DRAWS).play(f"I want to play too / {READING} / yes / start / next / next")
    assert "Your card needs G 48 and O 75" in game.play("how am I doing").said
    assert "Column B: 1, 7, 3, 5, 2." in game.play("read my card").said
    assert game.play("next").said.endswith("one to go: O 75.")
    assert "you have won" in game.play("next").said
    assert game.play("no / no").winners == [["the host"]]


def test_a_sound_marks_the_hosts_balls_unless_she_turns_it_off():
    game = Game("--pace manual --draws 1,4").play(f"add my card / {READING} / yes / start")
    sounds = []
    game.loop.narrator._output.expect = lambda line: sounds.append(line.card_sound)
    game.play("repeat / next")
    assert sounds == [True, False]
    line = Say("call", "75", {"ball": 1, "hosts": True})
    assert not speech(line, Settings(card_sound=False)).card_sound


def test_known_and_unknown_cards_play_side_by_side():
    game = Game(f"{DRAWS},2,17,32,47,62").play(f"add a card for Ann / {READING} / yes / start")
    game.play("next / " * 9 + "bingo for Ann / bingo / 2 17 32 47 62 / no / no")
    assert game.winners == [["Ann", "winner 2"]]


def test_a_card_can_be_added_for_a_name_that_is_spelled():
    game = Game().play("add another card")
    game.hear(Command(Intent.SPELLING, spelling="zo")).hear(Command(Intent.SPELLING, spelling="e"))
    assert game.play(f"yes / {READING} / yes").state.deck.holders == ("Zoe",)


def test_cards_can_be_listed_handed_on_put_aside_and_forgotten():
    game = Game(DRAWS).play(f"add my card / {READING} / yes / add a card for Ann / {OTHER} / yes")
    assert "Number 2 is Ann's card" in game.play("list the cards").said
    assert game.play("give Ann's card to Bob").state.deck.holders == ("Bob",)
    assert game.play("put my card aside").state.cards.labels == ("2",)
    assert game.play("bring back my card / forget card 2 / no").state.cards.labels == ("1", "2")
    assert game.play("forget card 2 / yes").state.deck.labels == ("1",)


def test_a_new_card_never_takes_the_label_of_a_loaded_one():
    game = Game("--cards 5:3").play(f"add my card / {READING} / yes")
    assert game.state.cards.labels == ("1", "2", "3", "4")


def test_the_same_card_is_never_known_twice():
    game = Game().play(f"add my card / {READING} / yes / add a card for Ann / {READING} / yes")
    assert [(card.player, card.hosts) for card in game.state.deck.cards] == [("Ann", False)]
    printed = card_set(CARD_LAYOUTS["75"], 5, 1)[0]
    game = Game("--cards 5:1").play(f"add my card / {read(printed.squares)} / yes")
    assert len(game.state.deck.cards) == 1
