"""Which lines of words name which blocks of numbers: those above them, or those below."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voicecaller.files.cards_captions import Caption, caption_of
from voicecaller.files.tables import Row
from voicecaller.files.text import notice


@dataclass
class Band:
    """Rows of squares, and the lines of words around them. Neighbours share those between."""

    above: list[Row]
    rows: list[Row]
    below: list[Row] = field(default_factory=list)


def names_are_below(bands: Sequence[Band]) -> bool:
    """Told by which end of the sheet has a name to spare, and by where the empty lines fall."""
    first, last, later = bands[0], bands[-1], bands[1:]
    top, bottom = (
        caption_of(rows[0].cells if rows else ()) for rows in (first.above[-1:], last.below)
    )
    named_last = bottom.may_be_a_person or bool(bottom.number)
    hang_below = bool(later) and all(map(_hangs_below, later))
    stand_above = any(band.above[0].after_gap and not band.rows[0].after_gap for band in later)
    # With two lines between all cards, each card may have one above it and one below.
    one_between = any(len(band.above) == 1 for band in later)
    if (top.name and not top.is_title) or (top.number and one_between):
        below = hang_below and one_between and named_last
    else:
        below = (hang_below and one_between) or (named_last and not stand_above)
    if below:
        notice(f"Each card takes its name from below it, as from {first.below[0].place}.")
    elif named_last and not stand_above:
        notice(f"Each card takes its name from above it, so {last.below[0].place} names none.")
    elif later and not first.above and not stand_above:
        notice(
            f"Each card takes its name from above it, so that at {first.rows[0].place} has none."
        )
    return below


def _hangs_below(band: Band) -> bool:
    """The words above this band touch the one before, and not this."""
    first, *others = band.above
    return not first.after_gap and any(row.after_gap for row in (*others, band.rows[0]))


def caption_for(band: Band, columns: slice, below: bool) -> Caption:
    """Of the block in these columns: a stated name, or else the nearest that is not an aside."""
    rows = band.below[:1] if below else band.above[::-1]
    found = [(caption_of(row.cells[columns]), row) for row in rows]
    # What stands apart from the nearest line is a title, or belongs to the card before.
    near = next((at for at, row in enumerate(rows, 1) if row.after_gap), len(rows))
    found = [(caption, row) for caption, row in found[:near] if caption.label]
    if not found:
        return Caption()
    caption, row = min(found, key=lambda each: (not each[0].stated, each[0].only_a_place))
    if below and band.above:  # Its number may still be above it.
        found += [(caption_of(band.above[-1].cells[columns]), band.above[-1])]
    if not caption.number and (caption.stated or below):
        numbers = (each.number for each, _ in found if each.number and not each.name)
        caption = replace(caption, number=next(numbers, ""))
    if caption.passed_over:
        notice(f"On {row.place}, {caption.passed_over!r:.60} is not taken as part of the name.")
    elif not (below or caption.stated) and len(rows) > 1:
        notice(f"The card at {band.rows[0].place} takes its name from {row.place}.")
    return caption
