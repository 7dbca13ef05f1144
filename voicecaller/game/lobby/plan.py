"""Choose the next round: its game and its pattern."""

from voicecaller.game.lobby import programme
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Plan
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.rules.patterns import Pattern

PRACTICE_BALL = 22


def prompt(turn: Turn) -> None:
    state, plan = turn.state, turn.state.plan
    if state.cage:
        say_whose_turn(turn, state.rounds_begun + 1)
    if plan.place is not None:
        programme.say_game(turn)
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
    return next(p for p in turn.table.patterns if (p.name, p.game) == (name, game))


def choose_pattern(turn: Turn) -> None:
    pattern = _pattern(turn, turn.command.pattern, turn.state.game.name)
    _choose(turn, (pattern,))
    turn.say("pattern_chosen", title=pattern.title, description=pattern.description)


def choose_game(turn: Turn) -> None:
    game = LAYOUTS[turn.command.game or turn.state.game.name]
    _choose(turn, tuple(_pattern(turn, name, game.name) for name in game.stages))
    turn.state.settings = turn.state.settings.model_copy(update={"game": game.name})
    say_cards(turn)
    turn.prompt()


def _choose(turn: Turn, stages: tuple[Pattern, ...]) -> None:
    if turn.state.plan.place is not None:
        turn.say("extra_game")
    turn.state.plan = Plan(stages=stages)


def list_patterns(turn: Turn) -> None:
    game = turn.state.game.name
    turn.say("patterns", titles=tuple(p.title for p in turn.table.patterns if p.game == game))


def practice(turn: Turn) -> None:
    turn.say("practice")
    turn.say("call", ball=PRACTICE_BALL)
