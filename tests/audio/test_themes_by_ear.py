"""A themed game through the real voice, echo removal and listener. The talker is synthetic."""

from contextlib import closing

from testkit.echo_scenes import flite
from testkit.echoing_table import EchoingTable
from testkit.rooms import at_level


def test_items_that_the_model_lacks_are_named_once(tmp_path):
    (tmp_path / "pets.txt").write_text("cat,dog,hen,goat,pony,duck,lamb,zorblax,snorkwiffle")
    with closing(EchoingTable(f"--theme {tmp_path / 'pets.txt'} --pace manual")) as table:
        table.wait_until(lambda: table.loop.quiet > 0.2)
        table.type("start")
        table.wait_until(lambda: table.all("call"))
        named = [each["text"] for each in table.all("say") if "cannot hear" in each["text"]]
        assert len(named) == 1
        assert "these words: zorblax and snorkwiffle." in named[0]


def test_a_theme_is_chosen_asked_about_and_won_by_voice():
    with closing(EchoingTable("--pace manual --draws 3,4,11 --no-double-calls")) as table:

        def answer_to(words):
            table.wait_until(lambda: table.loop.quiet > 0.6)
            before = len(table.all("say"))
            table.shout(sound := at_level(flite(words, "rms"), -22))
            table.wait(len(sound) / 16000 + 2.5)
            return " ".join(each["text"] for each in table.all("say")[before:])

        chosen = answer_to("Play the kitchen theme.")
        for typed in ("start", "next", "next"):
            table.type(typed)
            table.wait_until(lambda: table.all("call") and table.loop.quiet > 0.2)
        guessed, asked = answer_to("Kettle!"), answer_to("Have we had the toaster?")
        answer_to("Bingo!")
        answer_to("Toaster, oven, butter.")
        assert "kitchen theme" in chosen
        assert (guessed, asked[:23]) == ("", "Toaster has been called")
        assert [each["numbers"] for each in table.all("verdict") if each["valid"]] == [(3, 4, 11)]
