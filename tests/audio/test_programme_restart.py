"""A programme goes on after the caller is killed, and never offers a prize twice."""

from testkit.caller import NO_MODELS, Caller, json_lines, run, speech

GAMES = "1. corners; prize: fudge\n2. line £5, then blackout £20\n"


def kill_at_anyone_else(home, options, balls):
    with Caller(home, *options) as caller:
        caller.type("start" + "\nnext" * (balls - 1) + "\nbingo\nhost ruling\nyes\nyes\nAnn")
        caller.expect("say", "anyone else")
    return speech(caller.events)


def test_a_kill_while_a_win_is_open_never_offers_its_prize_again(tmp_path):
    (tmp_path / "games.txt").write_text(GAMES, encoding="utf-8")
    options = ("--programme", tmp_path / "games.txt", "--players", "Ann,Bob", "--pace", "manual")
    options += NO_MODELS
    assert "fudge" in kill_at_anyone_else(tmp_path, options, 4)
    second = kill_at_anyone_else(tmp_path, options, 4).partition("Game 2 of 2")[2]
    assert "£5" in second
    assert "fudge" not in second
    third = speech(json_lines(tmp_path, *options, typed="start\n")).partition("Game 2 of 2")[2]
    assert "£20" in third
    assert "£5" not in third
    rows = run(tmp_path, "history", "--csv").stdout.splitlines()[1:]
    assert [row.split(",")[3:] for row in rows] == [["fudge", "Ann"], ["£5", "Ann"]]
