"""What makes sense to hear or to press, given the state of the game."""

from voicecaller.game.inputs import Table
from voicecaller.game.machine.modes import MACHINE, TYPICAL_MODES
from voicecaller.game.state import Mode, State
from voicecaller.phrases.commands import Command, Expectation, Intent, Topic
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.rules.patterns import STANDARD

MOST_CARD_BUTTONS = 60


def expectation(state: State, table: Table) -> Expectation:
    pattern = state.pattern
    enrolment = state.enrolment if state.mode is not Mode.ASK_HOLDER else None
    game = enrolment.game if enrolment else state.game
    round_ = state.round if state.in_round else None
    legal_balls = None
    if round_ and round_.claim and round_.claim.sheet.balls and state.mode is Mode.READING:
        legal_balls = round_.part.next_balls(round_.claim.sheet.balls, round_.claim.sheet.free)
    patterns = table.patterns_of(game) if game.has_cards else []
    # In mid-round, a claim is kept until the new card is done.
    claims = {Intent.CLAIM} if enrolment and round_ else set()
    return Expectation(
        phase=MACHINE.topic(state.modes),
        game=game.name,
        cage=state.cage,
        claim_possible=bool(round_ and round_.win_possible),
        claim_word=table.claim_word,
        players=state.names,
        cards=(round_.deck if round_ else state.deck).labels,
        patterns=tuple((said, each.name) for each in patterns for said in each.spoken),
        legal_balls=legal_balls,
        intents=MACHINE.intents(state.modes, state.cage) | claims,
        lines=pattern.lines,
        whole_card=pattern.whole_card,
        enrolling=enrolment is not None,
        pattern_kinds=tuple(dict.fromkeys(each.kind for each in patterns if each.kind)),
        after_win=state.after_win,
        away=state.away,
        pattern=pattern.name,
        items=tuple(item.name for item in game.theme.items) if game.theme else (),
        themes=tuple(table.themes.items()),
    )


def listening_for(topic: Topic, game: str = "75", cage: bool = False) -> Expectation:
    """What any game expects at such a moment, for listening with no game."""
    first = next(p for p in STANDARD if (p.game, p.name) == (game, LAYOUTS[game].stages[0]))
    intents = MACHINE.intents(TYPICAL_MODES[topic], cage)
    return Expectation(
        topic, game, cage, intents=intents, lines=first.lines, whole_card=first.whole_card
    )


def buttons(state: State) -> tuple[Command, ...]:
    """What a page should offer now. Each press carries the `State.question` that it was for."""
    commands: list[Command] = []
    for intent in MACHINE.buttons(state.modes):
        if intent is Intent.PLAYER:
            named = (
                {win.name for win in state.round.wins} if state.round and state.checking else set()
            )
            players = (name for name in state.players if name not in named)
            commands += [Command(intent, name, player=name) for name in players]
        elif intent is Intent.CARD:
            labels = state.cards.labels[:MOST_CARD_BUTTONS]
            commands += [Command(intent, f"card {label}", card=label) for label in labels]
        elif _useful(intent, state):
            commands.append(Command(intent))
    return tuple(commands)


def _useful(intent: Intent, state: State) -> bool:
    if intent in (Intent.FASTER, Intent.SLOWER):
        return state.settings.pace != "manual" and not state.cage
    if state.mode is Mode.NEW_NAME and intent is not Intent.NEVER_MIND:
        return bool(state.spelling) != (intent is Intent.DONE)  # "Is that the whole name?"
    if state.mode is Mode.ASK_HOLDER and intent in (Intent.YES, Intent.NO):
        return bool(state.spelling)
    if intent is Intent.RESUME and state.mode is Mode.LOBBY:
        return bool(state.round and state.round.status == "abandoned")
    return intent is not Intent.SKIP_GAME or state.plan.place is not None
