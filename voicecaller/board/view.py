"""What the page shows, as plain data. It holds nothing that the table does not already know."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from voicecaller.board import buttons
from voicecaller.board.captions import Captions
from voicecaller.board.checks import check
from voicecaller.board.grids import Json, card_grid, flashboard, pattern_pictures
from voicecaller.game.events import Call, Closed, Corrected, Removed, Report, Started, Verdict
from voicecaller.game.inputs import Table
from voicecaller.game.round import Round
from voicecaller.game.state import Mode, State
from voicecaller.rules import race

RECENT_CALLS = 5
SIDE_NAMES = ("You", "Computer")
RACE_RESULTS = dict(zip(race.SIDES, ("You win!", "The computer wins"), strict=True))
PAUSES = {
    "correction": "Paused: a correction",
    "fault": "Paused: a sound fault",
    "no balls": "Paused: no balls left",
    "break": "Paused: a break",
    "saved": "Paused: a saved round",
    "question": "Paused: a question",
}
AFTER_WIN = (Mode.NAMING, Mode.SHARING, Mode.LAST_CHANCE, Mode.ASK_WITHDRAW)


@dataclass
class View:
    """Follows the game, and remembers the little that its state does not."""

    state: State
    table: Table
    _captions: Captions = field(default_factory=Captions)
    _refusal: Verdict | None = None

    def follow(self, t: float, state: State, events: Sequence[Report]) -> None:
        self.state = state
        for event in events:
            self._captions.follow(t, event)
            if isinstance(event, Verdict):
                self._refusal = None if event.valid else event
            elif isinstance(event, Call | Corrected | Removed | Started | Closed):
                self._refusal = None
        if state.round and state.round.claim:
            self._refusal = None

    def snapshot(self) -> Json:
        """The whole page, so that a browser needs no earlier message to be right."""
        state, game = self.state, self.state.game
        # Between rounds the last one stays up, until another game is chosen.
        round_ = state.round if state.round and state.round.game is game else None
        called = round_.called if round_ else ()
        pattern = round_.pattern if round_ and state.in_round else state.plan.stages[0]
        latest = [{"letter": game.letter(ball), "number": ball} for ball in reversed(called)]
        return {
            "game": game.name,
            "status": _status(state),
            "faults": state.faults,
            "ball": latest[0] if latest else None,
            "recent": latest[1 : 1 + RECENT_CALLS],
            "count": f"{len(called)} of {game.top} called",
            "board": flashboard(game, called),
            "pattern": {
                "title": ("" if state.in_round else "Next: ") + _sentence(pattern.title),
                "description": pattern.description,
                "pictures": pattern_pictures(pattern),
            },
            **self._contest(round_),
            "said": dict(self._captions.said),
            "heard": self._captions.heard,
            "buttons": [
                {"line": line, "label": buttons.WHEN_USEFUL[line]}
                for line in buttons.useful_now(state)
            ],
        }

    def _contest(self, round_: Round | None) -> Json:
        if not round_:
            return {"hands": [], "check": None, "winners": []}
        if not round_.game.has_cards:
            result = _race_result(round_, self.state.best_score)
            return {"hands": _hands(round_), "check": result, "winners": []}
        claim = check(round_, self.table, self._refusal)
        return {"hands": [], "check": claim, "winners": _winners(round_)}


def _status(state: State) -> Json:
    if state.ended:
        kind, text = "waiting", "Good night"
    elif state.mode is Mode.BREAK:
        kind, text = "paused", PAUSES["break"]
    elif not state.in_round:
        kind, text = "waiting", "Waiting to start"
    elif state.mode in AFTER_WIN:
        kind, text = "checking", "We have a winner"
    elif state.held == "claim":
        kind, text = "checking", "Checking a claim"
    elif state.held:
        kind, text = "paused", PAUSES.get(state.held, "Paused")
    else:
        # The fault may be the microphone's, and then "listening" would be untrue.
        kind, text = "listening", "Playing" if state.faults else "Listening"
    return {"kind": kind, "text": text}


def _hands(round_: Round) -> list[Json]:
    counts = race.covered(round_.hands, round_.called)
    return [
        {
            "title": f"{name}: {count} of {len(hand)}",
            "grid": card_grid(round_.game, hand, round_.called),
        }
        for name, hand, count in zip(SIDE_NAMES, round_.hands, counts, strict=True)
    ]


def _race_result(round_: Round, best_score: int | None) -> Json | None:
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


def _winners(round_: Round) -> list[Json]:
    return [
        {"title": _sentence(result.title), "names": ", ".join(result.winners)}
        for result in (*round_.results, round_.open_result)
        if result.wins
    ]


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
