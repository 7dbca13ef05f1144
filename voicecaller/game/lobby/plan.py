"""Choose the next round: its game and its pattern."""

from voicecaller.game.lobby import billing, programme
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Plan
from voicecaller.phrases.commands import Intent
from voicecaller.rules.layouts import DEFAULT, LAYOUTS
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import games_of

PRACTICE_BALL = 22
MOST_LISTED = 10  # Patterns in one breath.


def prompt(turn: Turn) -> None:
    state, plan = turn.state, turn.state.plan
    if state.cage:
        say_whose_turn(turn, state.rounds_begun + 1)
    if plan.place is not None:
        programme.before_game(turn)
        billing.say_game(turn, plan)
        turn.say("say_start")
    elif not plan.game.has_cards:
        turn.say("lobby_race")
    else:
        key = "lobby_again" if state.rounds_begun else "lobby_cage" if state.cage else "lobby"
        turn.say(key, game=plan.game.title, titles=tuple(stage.title for stage in plan.stages))


def say_whose_turn(turn: Turn, round_number: int) -> None:
    """The host draws from the cage, unless the table has asked to take turns."""
    settings = turn.state.settings
    if settings.take_turns and settings.players:
        turn.say("cage_turn", name=settings.players[(round_number - 1) % len(settings.players)])


def say_cards(turn: Turn) -> None:
    """Which of the known cards the next round will have."""
    state = turn.state
    others = [card for card in state.deck.cards if card.game != state.game.name]
    if state.cards.cards == state.cards.hosts != ():
        turn.say("hosts_card_in_play")
    elif state.cards:
        turn.say("cards_in_play", count=len(state.cards.cards))
    elif others:
        turn.say("cards_of_other_game", count=len(others), game=others[0].layout.title)


def _pattern(turn: Turn, name: str | None, game: str) -> Pattern:
    return next(p for p in turn.table.patterns_of(LAYOUTS[game]) if p.name == name)


def choose_pattern(turn: Turn) -> None:
    pattern = _pattern(turn, turn.command.pattern, turn.state.game.name)
    _choose(turn, (pattern,))
    turn.say("pattern_chosen", title=pattern.title, description=pattern.description)


def choose_game(turn: Turn) -> None:
    game = LAYOUTS[turn.command.game or turn.state.settings.game or DEFAULT.name]
    _choose(turn, tuple(_pattern(turn, name, game.name) for name in game.stages))
    if not game.themed:  # A theme is for one evening.
        turn.state.settings = turn.state.settings.model_copy(update={"game": game.name})
    say_cards(turn)
    turn.prompt()


def _choose(turn: Turn, stages: tuple[Pattern, ...]) -> None:
    """The table's own choices are kept. A programme's prizes and choices stay with its game."""
    plan = turn.state.plan
    if stages == plan.stages:
        return
    winners, skip_unused = plan.winners_wanted, plan.skip_unused
    if plan.place is not None:
        turn.say("extra_game")
        listed = games_of(turn.table.programme)[plan.place]
        winners = None if winners == listed.winners else winners
        skip_unused = None if skip_unused == listed.skip_unused else skip_unused
    turn.state.plan = Plan(stages=stages, winners_wanted=winners, skip_unused=skip_unused)


def _by_kind(turn: Turn) -> list[Pattern]:
    """This game's patterns, with the usual ones first and each kind together."""
    ours = turn.table.patterns_of(turn.state.game)
    kinds = [pattern.kind for pattern in ours]
    return sorted(ours, key=lambda pattern: kinds.index(pattern.kind))


def list_patterns(turn: Turn) -> None:
    """There are too many to recite, so it gives the usual ones and the kinds of the rest."""
    ours = _by_kind(turn)
    kinds = [pattern.kind for pattern in ours]
    if turn.command.kind == "themes" and (
        names := tuple(sorted(turn.table.themes, key=str.casefold))
    ):
        turn.say("themes", names=names, text=names[0])
    elif turn.command.kind in kinds:
        turn.state.patterns_listed = kinds.index(turn.command.kind)
        more_patterns(turn)
    elif len(ours) <= MOST_LISTED:
        turn.state.patterns_listed = len(ours)
        turn.say("patterns", titles=tuple(pattern.title for pattern in ours))
    else:
        usual = turn.state.patterns_listed = kinds.count(kinds[0])
        turn.say("usual_patterns", titles=tuple(pattern.title for pattern in ours[:usual]))
        others = tuple(dict.fromkeys(kinds[usual:]))
        turn.say("kinds_of_pattern", count=len(ours) - usual, names=others, text=others[-1])


def more_patterns(turn: Turn) -> None:
    state, ours = turn.state, _by_kind(turn)
    rest = ours[state.patterns_listed :]
    if not rest:
        state.patterns_listed = 0
        turn.say("no_more_patterns")
        return
    of_kind = [pattern for pattern in rest if pattern.kind == rest[0].kind]
    titles = tuple(pattern.title for pattern in of_kind[:MOST_LISTED])
    state.patterns_listed += len(titles)
    turn.say("patterns_of_kind", text=rest[0].kind, titles=titles)
    if len(titles) < len(of_kind):
        turn.say("more_of_kind", count=len(of_kind) - len(titles))
    else:
        turn.say("after_kind" if len(titles) < len(rest) else "no_more_patterns")


def describe_pattern(turn: Turn) -> None:
    """It is only described, and not chosen."""
    name = turn.command.pattern
    pattern = _pattern(turn, name, turn.state.game.name) if name else turn.state.pattern
    turn.say("pattern_described", title=pattern.title, description=pattern.description)


def practice(turn: Turn) -> None:
    turn.say("practice")
    turn.say("call", ball=min(PRACTICE_BALL, turn.state.game.top))


IN_LOBBY = {Intent.PATTERN: choose_pattern, Intent.GAME: choose_game, Intent.PRACTICE: practice}
AT_LEISURE = {
    Intent.LIST_PATTERNS: list_patterns,
    Intent.MORE_PATTERNS: more_patterns,
    Intent.DESCRIBE_PATTERN: describe_pattern,
}
