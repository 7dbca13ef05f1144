"""Huge letters for a terminal, drawn in reversed spaces."""

import textwrap

REVERSE, UNREVERSE = "\x1b[7m", "\x1b[27m"
ROWS = 5
WIDEST_BALL = 14  # Font cells. Every ball is drawn at the size that suits this one.

# Five rows of each glyph, side by side. X is lit.
_FONT = {
    "0123456789 -'": (
        "XXX .X. XXX XXX X.X XXX XXX XXX XXX XXX . .. X",
        "X.X XX. ..X ..X X.X X.. X.. ..X X.X X.X . .. X",
        "X.X .X. XXX XXX XXX XXX XXX ..X XXX XXX . XX .",
        "X.X .X. X.. ..X ..X ..X X.X ..X X.X ..X . .. .",
        "XXX XXX XXX XXX ..X XXX XXX ..X XXX XXX . .. .",
    ),
    "ABCDEFGHIJKLM": (
        ".X. XX. .XX XX. XXX XXX XXXX X.X XXX ..X X..X X.. X...X",
        "X.X X.X X.. X.X X.. X.. X... X.X .X. ..X X.X. X.. XX.XX",
        "XXX XX. X.. X.X XX. XX. X.XX XXX .X. ..X XX.. X.. X.X.X",
        "X.X X.X X.. X.X X.. X.. X..X X.X .X. X.X X.X. X.. X...X",
        "X.X XX. .XX XX. XXX X.. XXXX X.X XXX .X. X..X XXX X...X",
    ),
    "NOPQRSTUVWXYZ": (
        "X..X .XX. XX. .XX. XX. .XX XXX X.X X...X X...X X.X X.X XXX",
        "XX.X X..X X.X X..X X.X X.. .X. X.X X...X X...X X.X X.X ..X",
        "X.XX X..X XX. X..X XX. .X. .X. X.X .X.X. X.X.X .X. .X. .X.",
        "X..X X..X X.. X.X. X.X ..X .X. X.X .X.X. XX.XX X.X .X. X..",
        "X..X .XX. X.. .X.X X.X XX. .X. XXX ..X.. X...X X.X .X. XXX",
    ),
}
_GLYPHS = {
    character: rows
    for characters, sheet in _FONT.items()
    for character, *rows in zip(characters, *map(str.split, sheet), strict=True)
}


def huge(text: str, width: int, height: int) -> list[str]:
    """Lines that fill the height. Text that the font lacks, or that is too long, stays small."""
    lines = _drawn(text.upper(), width, height) or [
        line.center(width) for line in textwrap.wrap(text, width)
    ]
    spare = max(0, height - len(lines))
    return [""] * (spare // 2) + lines + [""] * (spare - spare // 2)


def _drawn(text: str, width: int, height: int) -> list[str]:
    if not set(text) <= _GLYPHS.keys():
        return []
    rows = [".".join(_GLYPHS[character][row] for character in text) for row in range(ROWS)]
    cells = len(rows[0])
    tall = max(1, min(height // ROWS, width // max(cells, WIDEST_BALL) // 2))
    wide = tall * 2 if cells * 2 <= width else 1
    if cells * wide > width:
        return []
    margin, dark = " " * ((width - cells * wide) // 2), " " * wide
    lit = f"{REVERSE}{dark}{UNREVERSE}"
    drawn = [margin + "".join(lit if cell == "X" else dark for cell in row) for row in rows]
    return [line for line in drawn for _ in range(tall)]
