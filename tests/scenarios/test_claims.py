"""Claims in 75-ball, with cards that the caller does not know."""

from dataclasses import replace

import pytest

from testkit.table import PATTERNS, after_calls
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import DEFAULT

LINE = [1, 16, 31, 46, 61]
SECOND = [2, 17, 32, 47, 62]
WON, WIN = [(True, [])], "bingo / 1 16 31 46 61"


@pytest.mark.parametrize(
    "shout", ["Bingo!", "Bingo, bingo!", "I've got bingo", "Oh, bingo!", "computer"]
)
def test_a_claim_stops_the_draw_for_the_whole_check(shout):
    game = after_calls(LINE, "--claim-word computer").play(f"pace 1 / {shout} / next / silence 20")
    assert game.calls == LINE
    assert [event["reason"] for event in game.all("hold")] == ["claim"]


def test_a_claim_before_a_win_is_possible_is_answered_kindly():
    game = after_calls(LINE[:3]).play("bingo")
    assert "at least 4 balls" in game.said
    assert not game.all("hold")


@pytest.mark.parametrize(
    "reading",
    [
        "61 1 46 16 31",
        "one sixteen thirty one forty six sixty one",
        "one / sixteen, thirty-one / 46 / sixty one",
        "B 1, I 16, N 31, G 46, O 61",
        "b one i sixteen n thirty one g forty six oh sixty one",
        "one, one six, three one, four six, six one",
        "one one six three one four six six one",
        "1 16 free 46 61",
        "1 16 46 61 / yes",
        "1 16 46 61 / free space",
        "1 16 46 61 / 31",
        "1 16 / 1 16 31 46 61",
        "50 16 / 1 16 31 46 61",
        "1 16 32 / correction / 31 46 61",
        "1 16 32 / correction 31 / 46 61",
        "2 16 31 / correction 2 should be 1 / 46 61",
        "1 16 32 / no, 31 / 46 61",
        "1 16 32 / correction 31 46 61",
        "one sixteen thirty two sorry thirty one forty six sixty one",
        "okay so 1, um, 16, the free square, 46 then 61",
        "2 17 / start again / 1 16 31 46 61",
        "1 16 31 46 62 / no / 61",
        "1 16 31 46 62 / no, 61",
        "1 17 31 46 61 / correction 16",
        "1 17 31 46 61 / 16",
        "1 16 / wait / silence 200 / 31 46 61",
        "one at a time / 1 / yes / 60 / no / 16 / yes / 31 / yes / 46 / yes / 61 / yes",
    ],
)
def test_ways_to_read_a_winning_line(reading):
    assert after_calls(LINE).play(f"bingo / {reading}").verdicts == WON


@pytest.mark.parametrize(
    ("balls", "reading"),
    [
        ([1, 2, 3, 4, 5], "one two three four five"),
        ([31, 32, 33, 34], "thirty one thirty two free thirty three thirty four"),
        ([30, 3, 40, 50, 70], "thirty three forty fifty seventy"),
        ([3, 20, 33, 50, 70], "three twenty thirty three fifty seventy"),
        ([3, 30, 50, 70], "thirty three free fifty seventy"),
    ],
)
def test_number_words_are_resolved_by_what_a_card_allows(balls, reading):
    (verdict,) = after_calls(balls).play(f"bingo / {reading}").all("verdict")
    assert (verdict["valid"], sorted(verdict["numbers"])) == (True, sorted(balls))


@pytest.mark.parametrize("balls", [[30, 3, 31, 46, 61], [33, 30, 1, 46, 61]])
def test_two_legal_readings_are_asked_about_in_the_same_order_whichever_was_called(balls):
    game = after_calls(balls).play("bingo").play("thirty three thirty one forty six sixty one")
    assert game.said == "Did you say 30, 3, 31, 46, 61?"
    assert game.play("no").said == "Did you say 33, 30, 1, 46, 61?"
    assert game.play("yes").verdicts == [(True, []) if 33 in balls else (False, [33, 1])]


def test_a_short_line_that_could_be_a_whole_one_is_asked_about():
    game = after_calls([21, 40, 2, 50, 65]).play("bingo / twenty one forty two fifty sixty five")
    assert game.said.endswith("Did you say 20, 1, 42, 50, 65?")
    assert game.play("no / yes").verdicts == WON


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("twenty three thirty six fifty six seventy one", "I have 23, 36, 56, 71. I need 1 more."),
        ("seventy one fifty six thirty six twenty three", "Did you say 71, 56, 36, 20, 3?"),
    ],
)
def test_a_poorly_heard_short_line_is_split_only_into_a_row_in_its_order(words, reply):
    game = after_calls(LINE).play("bingo")
    game.hear(replace(phrasebook(game.expectation).parse(words), doubtful=True))
    assert game.said.endswith(reply)


def test_a_number_is_never_split_to_repeat_another():
    game = after_calls([1, 30, 32, 46, 61]).play("bingo / one thirty one thirty two forty six")
    assert not game.play("sixty one").verdicts


def test_the_caller_echoes_and_says_how_many_are_missing():
    assert after_calls(LINE).play("bingo").play("1 16").said == "I have 1, 16. I need 3 more."


def test_four_numbers_are_no_line_without_free():
    game = after_calls(LINE).play("bingo / 1 16 46 61 / no / 1 / silence 60")
    assert not game.verdicts
    assert not after_calls(LINE).play("bingo / 1 16 31 46 free").verdicts


def test_each_uncalled_number_is_confirmed_before_a_refusal():
    game = after_calls(LINE).play("bingo / 1 17 31 46 62 / yes")
    assert not game.verdicts
    assert game.play("yes").verdicts == [(False, [17, 62])]
    assert "I 17 and O 62. Uncover them." in game.said
    assert game.order("hold", "verdict", "resume") == ["hold", "verdict", "resume"]
    assert game.play("next").calls[:5] == LINE


def test_fifty_is_not_turned_into_fifteen_without_asking():
    game = after_calls([15, *LINE[1:]]).play("bingo / fifty 16 31 46 61")
    assert "I heard 50, five zero" in game.said
    assert not game.verdicts
    assert game.play("no / fifteen").verdicts == WON


def test_numbers_that_were_denied_do_not_win_unasked_when_they_are_heard_again():
    heard = Command(Intent.NUMBERS, "", tuple(LINE), tuple(map(str, LINE)))
    game = after_calls(LINE).play("bingo")
    for command in replace(heard, doubtful=True), Command(Intent.NO), heard:
        game.hear(command)
    assert not game.verdicts
    assert game.play("yes").verdicts == WON


def test_a_poorly_heard_line_is_confirmed_before_it_wins():
    tokens = tuple(map(str, LINE))
    game = after_calls(LINE).play("bingo")
    game.hear(Command(Intent.NUMBERS, "", tuple(LINE), tokens, doubtful=True))
    assert not game.verdicts
    assert game.play("yes").verdicts == WON


@pytest.mark.parametrize("reading", ["1 2 16 31 46", "1 16 31 46 61 62", "1 2 16 17"])
def test_called_numbers_in_no_possible_line_do_not_win(reading):
    game = after_calls(LINE + SECOND).play(f"bingo / {reading} / yes")
    assert game.verdicts == [(False, [])]


@pytest.mark.parametrize(
    ("pattern", "reading", "valid"),
    [
        ("corners", "1 2 61 62", True),
        ("corners", "1 16 46 61 / yes", False),
        ("two-lines", "1 16 31 46 61 / 2 17 32 47 62", True),
        ("two-lines", "1 16 31 46 61 2 17 32 47 62", True),
        ("two-lines", "1 16 free 46 61 / 2 17 free 47 62", True),
        ("two-lines", "1 16 31 46 61 / 1 17 free 47 62", True),
        ("two-lines", "1 16 31 46 61 / 1 2 3 4 5", True),
        ("two-lines", "1 16 31 46 60 / 2 17 32 47 62 / no, 61", None),
        ("two-lines", "1 16 31 46 63 / 2 17 32 47 62 / no, 61", True),
        ("two-lines", "1 16 31 46 61 / 61 46 31 16 1 / yes", False),
        ("two-lines", "1 16 31 46 61 / 1 16 32 47 62 / yes", False),
        ("two-lines", "1 16 31 46 61 / silence 60", None),
    ],
)
def test_patterns(pattern, reading, valid):
    game = after_calls([*LINE, *SECOND, 3, 4, 5], f"--pattern {pattern}").play(f"bingo / {reading}")
    assert [found for found, _ in game.verdicts] == ([] if valid is None else [valid])


@pytest.mark.parametrize(
    "pattern", [p for p in PATTERNS if p.game == "75" and not p.lines], ids=lambda p: p.name
)
def test_every_pattern_can_be_read_back_or_checked_by_card(pattern):
    card = card_set(DEFAULT, 5, 1)[0]
    numbers = [card.squares[at] for at in pattern.shapes[-1].squares if card.squares[at]]
    options = f"--pattern {pattern.name} --cards 5:1"
    breaths = [" ".join(map(str, numbers[at : at + 5])) for at in range(0, len(numbers), 5)]
    assert after_calls(numbers, options).play(f"bingo / {' / '.join(breaths)}").verdicts == WON
    assert after_calls(numbers, options).play("bingo / card 1").verdicts == WON
    spare = next(ball for ball in range(1, 76) if ball not in card.squares)
    short = after_calls([*numbers[1:], spare], options).play("bingo / card 1 / yes")
    assert short.verdicts == [(False, numbers[:1])]


@pytest.mark.parametrize(
    ("called", "answer", "verdicts"),
    [
        (72, "no", WON),
        (72, "yes", [(False, [73, 74, 75])]),
        (72, "74", [(False, [74])]),
        (72, "silence 90", []),
        (75, "no", WON),
        (75, "silence 90", []),
    ],
)
def test_a_late_blackout_is_checked_by_the_remaining_balls(called, answer, verdicts):
    game = after_calls(range(1, called + 1), "--pattern blackout").play(f"bingo / {answer}")
    assert game.verdicts == verdicts


def test_a_claim_that_nobody_follows_up_gets_a_prompt_and_then_lapses():
    game = after_calls(LINE).play("bingo").play("silence 45")
    hold, resume = game.all("hold", "resume")
    assert 25 < resume["t"] - hold["t"] < 35
    assert game.said.index("still waiting") < game.said.index("dropping the claim")
    assert not game.verdicts


def test_never_mind_withdraws_a_claim():
    game = after_calls(LINE).play("bingo / 1 16 / never mind")
    assert (game.state.held, game.verdicts) == (None, [])


def test_a_false_claim_during_a_pause_leaves_the_game_paused():
    assert after_calls(LINE).play("pause / bingo / 1 16 31 46 62 / yes").state.held == "pause"


@pytest.mark.parametrize("script", ["bingo", "bingo / 1 16 31 46 62", WIN, f"{WIN} / no", "quit"])
def test_repeat_repeats_the_open_question(script):
    game = after_calls(LINE).play(script)
    question = game.all("say")[-1]["text"]
    assert game.play("repeat").said == question


@pytest.mark.parametrize("answers", ["no / no", "silence 30", "nobody / silence 10"])
def test_anyone_else_is_asked_twice_with_a_warning(answers):
    game = after_calls(LINE).play(f"{WIN} / {answers}")
    assert game.said.index("Has anyone else") < game.said.index("before the round closes")
    assert game.winners == [["winner 1"]]


def test_every_valid_claim_before_closing_shares_the_win():
    game = after_calls([*SECOND, *LINE], "--players Ann,Bob,Zoë")
    game.play(f"{WIN} / Ann / no / bingo / zoe / 2 17 32 47 62 / yes / 2 17 32 47 63 / yes / no")
    assert not game.winners
    assert game.play("no").winners == [["Ann", "Zoë"]]
    assert "the winners are Ann and Zoë" in game.said


@pytest.mark.parametrize(("answer", "count"), [("no", 1), ("yes", 2), ("1 16 31 46 61 / no", 1)])
def test_the_same_claim_twice_is_one_winner_unless_it_is_another_card(answer, count):
    game = after_calls(LINE).play(f"{WIN} / bingo / 61 46 31 16 1 / {answer} / no / no")
    assert len(game.winners[0]) == count


@pytest.mark.parametrize("answer", ["Bob", "I have bingo too / Bob"])
def test_a_name_after_a_named_win_is_a_new_claim(answer):
    game = after_calls(LINE + SECOND, "--players Ann,Bob").play(f"{WIN} / Ann / {answer}")
    assert game.play("2 17 32 47 62 / no / no").winners == [["Ann", "Bob"]]


def test_a_line_read_straight_away_is_a_claim_but_a_number_is_not():
    game = after_calls(LINE + SECOND).play(f"{WIN} / 2 / 2 17 32 47 62 / no / no")
    assert len(game.winners[0]) == 2


def test_a_whole_card_is_taken_column_by_column():
    game = after_calls(range(1, 31), "--pattern blackout").play("bingo")
    assert "I have 3, 7, 11, 12, 14." in game.play("three seven eleven twelve fourteen").said
    assert game.all("heard")[-1]["numbers"] == (3, 7, 11, 12, 14)


def test_a_second_line_on_one_card_earns_nothing():
    game = after_calls(LINE + SECOND, "--players Ann,Bob")
    assert game.play(f"{WIN} / Ann / bingo / 2 17 32 47 62 / Ann / no / no").winners == [["Ann"]]


def test_a_name_that_the_model_lacks_is_chosen_by_number():
    game = after_calls(LINE, "--players Ann,Bob,Xqzy")
    game.loop.table = replace(game.loop.table, unknown_names=frozenset({"Xqzy"}))
    assert "Xqzy, say: player 3" in game.play(WIN).said
    assert game.play("player nine / player three / no / no").winners == [["Xqzy"]]


def test_a_winner_who_gives_no_name_still_wins():
    assert after_calls(LINE, "--players Ann").play(f"{WIN} / silence 70").winners == [["winner 1"]]


def test_a_closed_round_is_never_reopened_and_the_next_starts_afresh():
    game = after_calls(LINE).play(f"{WIN} / no / no").play("bingo / 1 16 31 46 61 / silence 60")
    assert "too late" in game.said
    assert (len(game.verdicts), len(game.calls)) == (1, 5)
    game.play("play four corners / start")
    assert (game.state.round.pattern.name, len(game.state.round.called)) == ("corners", 1)


def test_a_second_shout_during_a_check_is_not_forgotten():
    game = after_calls(LINE).play("bingo / 1 16 / bingo / 31 46 62 / yes")
    assert game.said.endswith("Did someone claim a win?")
    assert game.play("yes / 1 16 31 46 61").verdicts[-1] == (True, [])
    assert game.order("hold", "resume") == ["hold"]


def test_a_misheard_win_can_be_taken_back_before_closing():
    game = after_calls(LINE).play(f"{WIN} / correction / yes / 1 16 31 46 62 / yes")
    assert (game.state.round.wins, game.state.held) == ((), None)


def test_failing_hearing_leads_to_one_at_a_time_and_then_a_ruling():
    game = after_calls(LINE).play("bingo").play("mumble / mumble")
    assert "one at a time" in game.said
    assert "host ruling" in game.play("one at a time / 50 / no / 50 / no").said
    assert not game.play("host ruling / yes").verdicts
    assert game.play("yes").all("verdict")[0]["ruling"]
    assert game.play("no / no").state.round.results[0].wins[0].ruling


def test_the_listener_is_told_what_is_legal_but_not_what_was_called():
    game = after_calls(LINE).play("bingo / 1 16 31")
    assert game.expectation.legal_balls == set(range(46, 76))
