import pytest

from voicecaller.errors import UserError
from voicecaller.files.scripts import read_script


def steps(folder, line):
    (folder / "script.txt").write_text(f"start\n{line}\n", "utf-8")
    return read_script(folder / "script.txt")[1:]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("card #1", ["card #1"]),
        ("Bingo, Ticket #12   # the winner", ["Bingo, Ticket #12"]),
        ("card # 7", ["card # 7"]),
        ("card #B2#b", ["card #B2"]),
        ("#3", ["#3"]),
        ("#3 is the last test", []),
        ("# card #1", []),
        ("next #2", ["next"]),
        ("next#comment", ["next"]),
        ("card 7 #1 in the book", ["card 7"]),
        ("read my card # 2nd time", ["read my card"]),
        ("Silence: 2,5 s. # a pause", [2.5]),
        ("silence .5", [0.5]),
        ("\x1b[2Jbin\x07go", ["bingo"]),
    ],
)
def test_a_line(tmp_path, line, expected):
    assert steps(tmp_path, line) == expected


# Big enough that a search which backtracks would never end.
@pytest.mark.parametrize("amount", ["", "soon", ". " * 400_000 + "x", "1" * 800_000 + "x"], ids=len)
def test_a_silence_needs_its_seconds(tmp_path, amount):
    with pytest.raises(UserError, match=r"Line 2.*needs a number"):
        steps(tmp_path, f"silence {amount}")
