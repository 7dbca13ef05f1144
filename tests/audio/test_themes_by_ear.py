"""A themed game through the real voice, echo removal and listener. The talker is synthetic."""

from contextlib import closing

from testkit.echoing_table import EchoingTable


def test_items_that_the_model_lacks_are_named_once(tmp_path):
    (tmp_path / "pets.txt").write_text("cat,dog,hen,goat,pony,duck,lamb,zorblax,snorkwiffle")
    with closing(EchoingTable(f"--theme {tmp_path / 'pets.txt'} --pace manual")) as table:
        table.wait_until(lambda: table.loop.quiet > 0.2)
        table.type("start")
        table.wait_until(lambda: table.all("call"))
        named = [each["text"] for each in table.all("say") if "cannot hear" in each["text"]]
        assert len(named) == 1
        assert "these words: zorblax and snorkwiffle." in named[0]
