"""What makes sense to hear, given the state of the game."""

from dataclasses import replace

from voicecaller.game.inputs import Table
from voicecaller.game.modes import RULES
from voicecaller.game.state import Mode, State
from voicecaller.phrases.commands import Command, Expectation, Intent, Topic
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.rules.games import RACE

_ONLY_WHEN_ASKED = (Intent.NUMBERS, Intent.YES, Intent.NO, Intent.PLAYER)


def expectation(state: State, table: Table) -> Expectation:
    game, round_ = state.game, state.round if state.in_round else None
    phase = RULES[state.mode].listening
    if state.follow_up and phase in ("drawing", "paused"):
        phase = state.follow_up
    legal_balls = None
    if round_ and round_.claim and round_.claim.balls and state.mode is Mode.READING:
        legal_balls = round_.part.next_balls(round_.claim.balls, round_.claim.free)
    patterns = [pattern for pattern in table.patterns if pattern.game == game.name != RACE.name]
    return Expectation(
        phase=phase,
        game=game.name,
        cage=round_.cage if round_ else state.plan.cage and game is not RACE,
        claim_possible=bool(round_ and round_.win_possible),
        claim_word=table.claim_word,
        players=state.settings.players,
        cards=table.labels(game),
        patterns=tuple((said, pattern.name) for pattern in patterns for said in pattern.spoken),
        legal_balls=legal_balls,
    )


def listening_for(topic: Topic, game: str = "75", cage: bool = False) -> Expectation:
    """What any game expects at such a moment, for listening with no game."""
    return Expectation(topic, game, cage)


def parse_typed(text: str, state: State, table: Table) -> Command | None:
    """Typing cannot be misheard, so a command from another phase is recognised and answered."""
    now = expectation(state, table)
    if command := phrasebook(now).parse(text, typed=True):
        return command
    if state.mode is not Mode.BREAK:
        for phase in ("drawing", "lobby", "reading"):
            command = phrasebook(replace(now, phase=phase)).parse(text, typed=True)
            unasked = _ONLY_WHEN_ASKED if phase == "drawing" else (*_ONLY_WHEN_ASKED, Intent.CLAIM)
            if command and command.intent not in unasked:
                return command
    return None
