"""What the page shows, as plain data. It holds nothing that the table does not already know."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicecaller.board import buttons
from voicecaller.board.checks import check
from voicecaller.board.grids import Json, card_grid, flashboard, pattern_pictures
from voicecaller.game import events as reports
from voicecaller.game.inputs import Table
from voicecaller.game.round import Result, Round
from voicecaller.game.state import Mode, State
from voicecaller.rules import race
from voicecaller.rules.games import RACE

RECENT_CALLS = 5
LONGEST_HEARD = 120
SIDE_NAMES = dict(zip(race.SIDES, ("You", "Computer"), strict=True))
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
    _said: str = ""
    _lines_said: int = 0  # So that a screen reader is also told of a line that is repeated.
    _heard: str = ""
    _refusal: reports.Verdict | None = None

    def follow(self, state: State, events: Sequence[reports.Report]) -> None:
        self.state = state
        for event in events:
            match event:
                case reports.Said(text):
                    self._said = text
                    self._lines_said += 1
                case reports.Heard(text):
                    self._heard = f"Heard: {text[:LONGEST_HEARD]}"
                case reports.Ignored(text):
                    self._heard = f"Not a command now: {text[:LONGEST_HEARD]}"
                case reports.Verdict(valid):
                    self._refusal = None if valid else event
                case reports.Call() | reports.Corrected() | reports.Removed():
                    self._refusal = None
                case reports.Started() | reports.Closed():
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
            "hands": _hands(round_) if round_ else [],
            "check": check(round_, self.table, self._refusal) if round_ else None,
            "winners": _winners(round_, state.best_score) if round_ else [],
            "said": {"text": self._said, "serial": self._lines_said},
            "heard": self._heard,
            "buttons": [
                {"line": line, "label": buttons.LABELS[line]} for line in buttons.useful_now(state)
            ],
        }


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
            "grid": card_grid(RACE, hand, round_.called),
        }
        for name, hand, count in zip(SIDE_NAMES.values(), round_.hands, counts, strict=False)
    ]


def _winners(round_: Round, best_score: int | None) -> list[Json]:
    pattern = round_.pattern
    so_far = Result(pattern=pattern.name, title=pattern.title, calls=0, wins=round_.wins)
    results = [result for result in (*round_.results, so_far) if result.wins]
    if round_.game is not RACE:
        return [{"title": _sentence(r.title), "names": ", ".join(r.winners)} for r in results]
    if not results:
        return []
    sides = [SIDE_NAMES[side] for side in results[0].winners]
    lines = {
        "Winner" if len(sides) == 1 else "A draw": " and ".join(sides),
        "Score": round_.score,
        "Best score": best_score,
    }
    return [{"title": title, "names": str(n)} for title, n in lines.items() if n is not None]


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
