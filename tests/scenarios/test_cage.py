"""A person draws real balls."""

import pytest

from testkit.table import Game
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.layouts import DEFAULT


def cage(script, options=""):
    return Game(f"--cage {options}").play("start").play(script)


def test_the_cage_takes_only_balls_with_their_letter():
    game = cage("22 / I have twenty two / B 22 / oh one / I 22 / I 22 / oh sixty one / silence 300")
    assert game.calls == [22, 61]
    assert "22 belongs under I" in game.said


def test_a_ninety_ball_cage_needs_a_lead_word():
    assert cage("22 / ball 22 / ball ninety one / number seven", "--game 90").calls == [22, 7]


@pytest.mark.parametrize(
    ("script", "wrong", "record"),
    [
        ("correction / I 23", 22, (5, 23)),
        ("correction I 23", 22, (5, 23)),
        ("correction / B 23 / twenty three", 22, (5, 23)),
        ("correction B 5 should be I 23", 5, (23, 22)),
        ("correction / 5 should be 23", 5, (23, 22)),
        ("correction B 5 / I 23", 5, (23, 22)),
        ("correction B 5 I 23", 5, (23, 22)),
        ("sorry, I 23", 22, (5, 23)),
    ],
)
def test_a_cage_entry_can_be_corrected(script, wrong, record):
    game = cage(f"B 5 / I 22 / {script}")
    assert [(event["wrong"], event["ball"]) for event in game.all("corrected")] == [(wrong, 23)]
    assert (game.state.round.called, game.state.held, game.calls) == (record, None, [5, 22])
    assert f"Uncover {DEFAULT.ball_name(wrong)}. Cover I 23." in game.said


@pytest.mark.parametrize("answer", ["never mind", "silence 30", "I 22", "9 should be 10"])
def test_a_correction_that_changes_nothing_goes_on(answer):
    game = cage(f"I 22 / correction / {answer} / B 5")
    assert game.state.round.called == (22, 5)


def test_a_corrected_ball_no_longer_counts():
    game = cage("B 1 / I 16 / N 31 / G 46 / O 61 / correction O 62 / bingo / 1 16 31 46 61 / yes")
    assert game.verdicts == [(False, [61])]


@pytest.mark.parametrize("script", ["correction B 5 / resume", "correction / B 5 / never mind"])
def test_a_correction_cannot_enter_a_ball_twice(script):
    assert cage(f"B 5 / I 22 / {script} / G 50").state.round.called == (5, 22, 50)


def test_correcting_a_ball_that_came_twice_leaves_the_record_whole():
    game = cage("B 5 / I 22 / B 5 / correction B 6")
    assert (game.state.round.called, game.state.held) == ((5, 22, 6), None)
    assert game.order("hold", "resume") == ["hold", "resume"]


def test_the_record_can_be_corrected_during_a_check():
    entries = "B 5 / I 22 / N 31 / G 46 / O 61 / bingo"
    game = cage(f"{entries} / 5 23 31 46 61 / correction I 22 should be I 23")
    assert game.verdicts == [(True, [])]
    game.play("correction 61 should be 62 / no / no")
    assert (game.winners, game.state.round.called) == ([], (5, 23, 31, 46, 62))


def test_an_older_ball_said_again_pauses_to_reconcile():
    game = cage("B 5 / I 22 / B 5 / G 50 / read the record")
    assert "not entered" in game.said
    assert (game.state.held, game.calls) == ("reconcile", [5, 22])
    assert "Under B: 5. Under I: 22." in game.said
    assert game.play("remove I 22 / yes / resume / G 50").state.round.called == (5, 50)


def test_a_round_can_be_abandoned_once_confirmed():
    game = cage(
        "B 5 / abandon the round / 40 / no / I 22 / new round / silence 20 / new round / yes"
    )
    assert (game.calls, game.winners) == ([5, 22], [[]])


def test_the_set_check_names_what_is_missing_or_double():
    balls = " / ".join(str(ball) for ball in range(1, 76) if ball != 40)
    game = Game("--cage")
    assert "check the set" in game.finish_speaking().said
    game.play(f"check the set / {balls} / 7 / that's all")
    assert "B 7 already" in game.said
    assert "Missing from the set: N 40." in game.said
    assert game.calls == []


def test_the_calling_job_rotates_only_if_the_table_asks():
    assert "turn" not in Game("--cage --players Ann,Bob").play("start").said
    game = Game("--cage --players Ann,Bob").play("let's take turns / start")
    assert "Ann's turn" in game.said
    assert "Bob's turn" in game.play("new round / yes / start").said


LINE = "B 1 / I 16 / N 31 / G 46 / O 61"
WIN = "bingo / 1 16 31 46 61"
CORRECTIONS = [
    "correction O 62",
    "correction / O 62",
    "sorry, O 62",
    "correction 61 should be 62",
    "correction / 61 should be 62",
    "remove O 61 / yes",
]


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_each_form_of_correction_works_during_a_check(correction):
    game = cage(f"{LINE} / bingo / {correction} / 1 16 31 46 61 / yes")
    assert game.verdicts == [(False, [61])]


@pytest.mark.parametrize("correction", CORRECTIONS)
@pytest.mark.parametrize("options", ["", "--players Ann,Bob"])
def test_each_form_of_correction_undoes_a_win_that_rested_on_the_ball(correction, options):
    game = cage(f"{LINE} / {WIN} / {correction} / silence 40", options)
    assert 61 not in game.state.round.called
    assert (game.winners, game.state.held) == ([], None)
    assert "undoes a win" in game.said


def test_a_win_that_did_not_rest_on_the_miscall_stands():
    assert cage(f"{LINE} / B 5 / {WIN} / correction B 6 / no / no").winners == [["winner 1"]]


@pytest.mark.parametrize(("answer", "record", "read_"), [("yes", 62, (1, 16)), ("no", 61, (1, 62))])
def test_a_correction_that_could_be_to_the_record_or_the_reading_is_asked_about(
    answer, record, read_
):
    game = cage(f"{LINE} / bingo / 1 16 / correction O 62 / {answer}")
    assert (game.state.round.called[-1], game.state.round.claim.read) == (record, read_)


def test_the_ball_that_a_claim_lacks_can_be_put_on_the_record():
    assert cage(f"{LINE} / bingo / 1 16 31 46 62 / correction O 62").verdicts == [(True, [])]


def test_a_correction_that_completes_a_watched_card_is_spotted():
    *first, last = card_set(DEFAULT, 5, 1)[0].row(0)
    entries = " / ".join(DEFAULT.ball_name(ball) for ball in (*first, last - 1))
    game = cage(f"{entries} / correction O {last}", "--cards 5:1 --spot-winners")
    assert game.verdicts == [(True, [])]


def test_balls_are_taken_as_callers_say_them():
    game = cage("two and two twenty two / it's 7 / number 15 / no 50 / no I said 50", "--game 90")
    assert (game.state.round.called, game.state.held) == ((22, 7, 50), None)


def test_a_bare_number_gets_an_occasional_reminder():
    game = cage("22 / 23 / 24 / silence 60 / 25")
    assert (game.said.count("with its letter"), game.calls) == (2, [])


@pytest.mark.parametrize(
    ("answer", "calls"), [("yes", [5, 7]), ("silence 15", [5]), ("I 22", [5, 22])]
)
def test_a_number_spoken_just_after_a_call_is_asked_about(answer, calls):
    mutter = Command(Intent.NUMBERS, "b seven", (7,), ("b", "seven"))
    game = cage("B 5").hear(mutter)
    assert game.said == "Is B 7 the next ball?"
    assert game.play(answer).calls == calls


def test_the_cage_is_chosen_by_voice():
    assert Game().play("I've got my own cage / start / I 22").calls == [22]


def test_a_ball_that_is_drawn_before_the_win_closes_is_said_not_to_be_entered():
    game = cage("B 1 / I 16 / N 31 / G 46 / O 61 / bingo / 1 16 31 46 61", "--winners 2")
    assert game.play("B 2").said == "That ball is not entered. Has anyone else won?"
    assert game.calls == [1, 16, 31, 46, 61]
