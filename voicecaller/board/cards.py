"""The cards that are shown outside a claim: one being enrolled, the host's own, and a race's."""

from voicecaller.board.grids import Json, card_grid, ordinal, unmarked_grid
from voicecaller.game.cards.filling import squares_of
from voicecaller.game.round import Round
from voicecaller.game.state import Mode, State
from voicecaller.rules import race
from voicecaller.rules.claims import Standing, standing
from voicecaller.rules.patterns import Pattern
from voicecaller.speech.wording import joined

MOST_NEEDS_NAMED = 5
SIDE_NAMES = dict(zip(race.SIDES, ("You", "Computer"), strict=True))
RACE_RESULTS = dict(zip(race.SIDES, ("You win!", "The computer wins"), strict=True))


def enrolment(state: State) -> Json | None:
    """It takes the place of a claim."""
    if not (new := state.enrolment) or state.checking:
        return None
    game, sheet = new.game, new.sheet
    holder = new.player or ("the host" if new.hosts else "")
    detail = f"{len(sheet.balls)} of {game.numbers_per_card} numbers"
    if new.pictured:
        more = len(state.offered) - 1
        detail = "From the photo" + (f", with {more} more to come" if more else "")
    asked = sheet.asked if Mode.ASK_SQUARE in state.modes else ()
    return {
        "outcome": "enrolling",
        "title": f"New {game.card_noun}" + (f" for {holder}" if holder else ""),
        "detail": detail,
        "known": True,
        "grid": unmarked_grid(game, squares_of(game, sheet.balls), (*asked, *new.doubts)),
    }


def hosts_card(state: State) -> list[Json]:
    """Of several, the one that is nearest to winning is drawn, and the others get a line each."""
    game, cards = state.game, state.cards.hosts
    if not cards:
        return []
    called = state.round.called if state.round and state.in_round else ()
    standings = [standing(card, state.pattern, called) for card in cards]
    needs = [_needs(each, state.pattern) if called else "Nothing called yet" for each in standings]
    nearest = min(range(len(cards)), key=lambda at: len(standings[at].missing))
    names = [f"{ordinal(place)} {game.card_noun}" for place in range(1, len(cards) + 1)]
    whose, found = state.settings.host or "Host", standings[nearest]
    line = found.shape.squares if called and len(found.missing) <= MOST_NEEDS_NAMED else ()
    others = (at for at in range(len(cards)) if at != nearest)
    hand = {
        "title": f"{whose}'s {names[nearest] if len(cards) > 1 else game.card_noun}",
        "detail": needs[nearest],
        "grid": card_grid(game, cards[nearest].squares, called, line),
        "others": [f"{names[at]}: {needs[at][0].lower()}{needs[at][1:]}" for at in others],
    }
    return [hand]


def _needs(found: Standing, pattern: Pattern) -> str:
    shape = found.shape.name or pattern.title
    if not found.missing:
        return f"Wins with {shape}"
    if len(found.missing) <= MOST_NEEDS_NAMED:
        return f"Needs {joined(list(map(pattern.layout.square_text, found.missing)))} for {shape}"
    return f"Needs {len(found.missing)} more for {shape}"


def race_hands(round_: Round) -> list[Json]:
    counts = race.covered(round_.hands, round_.called)
    return [
        {
            "title": f"{name}: {count} of {len(hand)}",
            "detail": "",
            "grid": card_grid(round_.game, hand, round_.called),
        }
        for name, hand, count in zip(SIDE_NAMES.values(), round_.hands, counts, strict=True)
    ]


def race_result(round_: Round, best_score: int | None) -> Json | None:
    if not round_.results:
        return None
    sides = round_.results[0].winners
    scores = {"Score": round_.score, "Best score": best_score}
    return {
        "outcome": "won",
        "title": RACE_RESULTS[sides[0]] if len(sides) == 1 else "A draw",
        "detail": " ".join(f"{name} {n}." for name, n in scores.items() if n is not None),
        "known": False,
        "grid": [],
    }
