"""What the page shows, as plain data. It holds nothing that the table does not already know."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from voicecaller.board import buttons, cards, evening, photos, renaming
from voicecaller.board.captions import Captions
from voicecaller.board.checks import check
from voicecaller.board.grids import Json, ball, flashboard, pattern_pictures, sentence
from voicecaller.board.items import Secret
from voicecaller.game.events import (
    Call,
    Closed,
    Corrected,
    Enrolled,
    Removed,
    Report,
    Started,
    Verdict,
)
from voicecaller.game.inputs import Table
from voicecaller.game.round import Round
from voicecaller.game.state import Mode, State

RECENT_CALLS = 5
PAUSES = {
    "correction": "Paused: a correction",
    "fault": "Paused: a sound fault",
    "no balls": "Paused: no balls left",
    "break": "Paused: a break",
    "saved": "Paused: a saved round",
    "question": "Paused: a question",
    "silence": "Paused: is anybody there?",
}
SETTING_UP = {
    Mode.NEW_NAME: "Taking a name",
    Mode.SET_CHECK: "Checking the balls",
    Mode.SOUND_CHECK: "Checking the sound",
}


@dataclass
class View:
    """Follows the game, and remembers the little that its state does not."""

    state: State
    table: Table
    can_hear: bool = True
    stopped: bool = False
    _captions: Captions = field(default_factory=Captions)
    _secret: Secret = field(default_factory=Secret)
    _refusal: Verdict | None = None
    _moved_on: bool = False  # The cards or the players have changed since the last round.

    def follow(self, t: float, state: State, events: Sequence[Report]) -> None:
        before, self.state = self.state, state
        renamed = state.tonight != before.tonight  # A winner's right name may be a new player's.
        self._moved_on |= not (before.in_round or renamed) and state.players != before.players
        for event in events:
            self._captions.follow(t, event)
            self._secret.follow(state, event)
            if isinstance(event, Verdict):
                self._refusal = None if event.valid else event
            elif isinstance(event, Call | Corrected | Removed | Started | Closed):
                self._refusal = None
            elif isinstance(event, Enrolled):
                self._moved_on = True
        if state.round and state.round.claim:
            self._refusal = None
        if state.in_round:
            self._moved_on = False

    def snapshot(self) -> Json:
        """The whole page, so that a browser needs no earlier message to be right."""
        state, table, round_ = self.state, self.table, self._round()
        game = round_.game if round_ else state.game
        called = round_.called if round_ else ()
        latest = [ball(game, number) for number in reversed(called)]
        count = f"{len(called)} of {game.top} called"
        if self._secret.item:
            called, latest[0] = called[:-1], {"letter": "", "text": "Guess!"}
        running = not (state.ended or self.stopped)
        at_rest = state.mode in (Mode.PAUSED, Mode.BREAK) or not (state.in_round or state.enrolment)
        return {
            "game": game.name,
            "status": self._status(),
            "faults": state.faults,
            "ball": latest[0] if latest else None,
            "recent": latest[1 : 1 + RECENT_CALLS],
            "count": count,
            "board": flashboard(game, called),
            "pattern": self._pattern(),
            **self._contest(round_),
            "playing_on": evening.playing_on(state),
            "away": state.away if state.in_round else (),
            "lists": evening.lists(state, table, with_players=not round_),
            "said": dict(self._captions.said),
            "languages": dict(self._captions.languages),
            "heard": self._captions.heard,
            "question": state.question,
            "asking": buttons.open_question(state, table) if running else "",
            "buttons": buttons.offered(state, table) if running else [],
            "card_field": buttons.card_field(state) if running else None,
            "renaming": renaming.offer(state) if running else None,
            "photo": photos.LIMITS if running and at_rest else None,
        }

    def _round(self) -> Round | None:
        """Between rounds the last one stays up, until the table turns to something else."""
        state, round_ = self.state, self.state.round
        if not round_ or state.in_round:
            return round_
        if state.enrolment or self._moved_on:
            return None
        return round_ if round_.game is state.game or state.plan.place is not None else None

    def _pattern(self) -> Json:
        state, pattern = self.state, self.state.pattern
        return {
            "title": ("" if state.in_round else "Next: ") + sentence(pattern.title),
            "description": pattern.description,
            "pictures": pattern_pictures(pattern),
            "over": state.ended or evening.programme_over(state, self.table),
            **evening.billing(state, self.table),
        }

    def _contest(self, round_: Round | None) -> Json:
        state = self.state
        if round_ and not round_.game.has_cards:
            result = cards.race_result(round_, state.best_score)
            return {"hands": cards.race_hands(round_), "check": result, "winners": []}
        shown = cards.enrolment(state) or (check(round_, self._refusal) if round_ else None)
        results = (*round_.results, round_.open_result) if round_ else ()
        own = not shown and (state.in_round or not round_)
        return {
            "hands": cards.hosts_card(self._secret.kept_from(state)) if own else [],
            "check": shown,
            "winners": evening.winners_lines(results, self.table),
        }

    def _status(self) -> Json:
        state, round_ = self.state, self.state.round
        if state.ended or self.stopped:
            kind, text = "ended", "Good night" if state.ended else "The caller has stopped"
        elif state.enrolment and not state.checking:
            kind, text = "waiting", f"Adding a {state.enrolment.game.card_noun}"
        elif state.mode is Mode.BREAK:
            kind, text = "paused", PAUSES["break"]
        elif not (round_ and state.in_round):
            kind, text = "waiting", self._between_rounds()
        elif state.held == "claim" and round_.wins and not round_.claim:
            count = len(round_.wins)
            kind, text = "checking", f"We have {'a winner' if count == 1 else f'{count} winners'}"
        elif state.held == "claim":
            kind, text = "checking", "Checking a claim"
        elif state.held:
            kind, text = "paused", PAUSES.get(state.held, "Paused")
        elif not self.can_hear:
            kind, text = "playing", "Playing: cannot hear"
        elif state.faults:
            kind, text = "playing", "Playing"
        else:
            kind, text = "listening", "Listening"
        return {"kind": kind, "text": text}

    def _between_rounds(self) -> str:
        state = self.state
        if state.mode in SETTING_UP:
            return SETTING_UP[state.mode]
        return (
            "End of the programme"
            if evening.programme_over(state, self.table)
            else "Waiting to start"
        )
