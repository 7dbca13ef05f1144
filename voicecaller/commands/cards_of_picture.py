"""`cards --cards PICTURE` asks nothing, so it takes only the cards that it is sure of."""

from pathlib import Path
from statistics import mode

from voicecaller import photo
from voicecaller.errors import UserError
from voicecaller.files.text import notice
from voicecaller.rules.cards import Card, square_names


def sure_cards(path: Path, game: str | None) -> list[Card]:
    """A card file holds one game: by default, that of most of the cards."""
    reading = photo.read_file(path)
    game = game or mode(each.card.game for each in reading.cards)
    sure = []
    for each in reading.cards:
        card, names = each.card, square_names(each.card.layout)
        if card.game != game:
            notice(f"Card {card.label} was left out: it is for {card.layout.title}.")
        elif each.doubts:
            doubts = ", ".join(f"{names[at]} ({card.squares[at]}?)" for at in each.doubts)
            notice(f"Card {card.label} was left out, with doubt about {doubts}.")
        else:
            sure.append(card)
    for sentence in reading.left_out:
        notice(sentence)
    if not sure:
        raise UserError(f"No card in {path} can be written. Take the picture again, or type them.")
    return sure


def shown(card: Card) -> str:
    """To compare with the paper."""
    blank = "FREE" if card.layout.free_squares else "-"
    rows = (" ".join(str(number or blank) for number in row) for row in card.rows)
    return "\n".join([f"Card {card.label}", *rows])
