"""People join and leave at any time. The host may give her own name."""

from voicecaller.game.cards import holders
from voicecaller.game.machine.outcomes import Next, Outcome
from voicecaller.game.machine.turn import Turn
from voicecaller.game.settings import LONGEST_NAME, MOST_PLAYERS
from voicecaller.game.state import Mode
from voicecaller.game.talk import preferences
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.names import sayable, sound_alike


def seat(number: int) -> str:
    return f"Seat {number}"


def as_known(turn: Turn, name: str) -> str:
    """As the table already has it written, if it does."""
    name = "".join(filter(str.isprintable, name)).strip()[:LONGEST_NAME].strip()
    return next((each for each in turn.state.names if each.casefold() == name.casefold()), name)


def _objection(turn: Turn, name: str) -> bool:
    """If the name cannot be added, the table is told why."""
    players = turn.state.settings.players
    if not sayable(name):
        turn.say("not_caught")
    elif len(players) >= MOST_PLAYERS:
        turn.say("too_many_players", count=MOST_PLAYERS)
    elif alike := sound_alike((*players, name)):
        turn.say("names_alike", names=alike)
    else:
        return False
    return True


def _admit(turn: Turn, name: str) -> bool:
    state = turn.state
    if name not in state.settings.players:
        if _objection(turn, name):
            return False
        preferences.change(turn, "players", (*state.settings.players, name))
    state.away = tuple(each for each in state.away if each != name)
    note_attendance(turn)
    return True


def admit_winner(turn: Turn, name: str) -> str:
    """Whoever wins is playing, even if nobody had said so."""
    name = as_known(turn, name)
    if name not in turn.state.players:
        _admit(turn, name)
    return name


def note_attendance(turn: Turn) -> None:
    """A closed round notes who is away too, so that a restart knows."""
    state, round_ = turn.state, turn.state.round
    if round_:
        round_.away = state.away
    if round_ and state.in_round and round_.game.has_cards:
        names = (*round_.present, *state.players, state.settings.host)
        round_.present = tuple(dict.fromkeys(filter(None, names)))


def welcome(turn: Turn, names: tuple[str, ...]) -> tuple[str, ...]:
    """Returns those who were not at the table before."""
    state = turn.state
    names = tuple(dict.fromkeys(as_known(turn, name) for name in names))
    here = state.players
    listed = tuple(name for name in names if name in state.settings.players and name in here)
    added = tuple(name for name in names if name not in listed and _admit(turn, name))
    if added:
        turn.announce("player_added", names=added)
    if listed:
        turn.say("already_playing", names=listed)
    return tuple(name for name in added if name not in here)


def join(turn: Turn) -> None:
    state, command = turn.state, turn.command
    if not command.players:
        if state.checking:
            turn.say("say_who_is_playing")
        else:
            state.spelling = ""
            turn.ask_on_top(Mode.NEW_NAME)
        return
    away = state.away
    late = welcome(turn, command.players)
    if back := tuple(card for name in late if name in away for card in state.cards.held_by(name)):
        turn.say("brought_back", cards=back)
    if command.count:
        turn.say("others_need_names")
    if late:
        offer_calls(turn, late)


def offer_calls(turn: Turn, late: tuple[str, ...]) -> None:
    state = turn.state
    if not (state.in_round and turn.round.called and state.game.has_cards):
        return
    if holders.spares(state) and not all(map(state.cards.held_by, late)):
        turn.say("offer_spare", name=next(n for n in late if not state.cards.held_by(n)))
    if state.checking:
        turn.say("calls_on_request")
    else:
        turn.offer(Command(Intent.READ_RECORD), "offer_calls", count=len(turn.round.called))


def leave(turn: Turn) -> Next:
    """Wins that were already counted stand."""
    state, command = turn.state, turn.command
    names = tuple(as_known(turn, name) for name in command.players)
    leaving = tuple(name for name in names if name in state.players)
    if leaving:
        cards = tuple(card for name in leaving for card in state.cards.held_by(name))
        staying = tuple(name for name in state.settings.players if name not in leaving)
        if staying != state.settings.players:
            preferences.change(turn, "players", staying)
        state.away += leaving
        note_attendance(turn)
        turn.announce("player_removed", names=leaving)
        if cards:
            turn.announce("cards_out", cards=cards)
    if others := tuple(name for name in names if name not in leaving):
        turn.say("not_playing", names=others)
    if command.count or not names:
        turn.say("who_left")
    return Outcome.SOMEONE_LEFT


def seats(turn: Turn) -> None:
    """Those who have names keep them. The others go by their seats."""
    count, players = turn.command.count or 0, turn.state.settings.players
    if not 1 <= count <= MOST_PLAYERS:
        turn.say("too_many_players", count=MOST_PLAYERS)
        return
    all_seats = set(map(seat, range(1, MOST_PLAYERS + 1)))
    named = tuple(name for name in players if name not in all_seats)
    seated = tuple(map(seat, range(len(named) + 1, count + 1)))
    preferences.change(turn, "players", (*named, *seated))
    turn.state.away = tuple(name for name in turn.state.away if name not in seated)
    note_attendance(turn)
    turn.say("players_by_seat" if seated else "players", count=count, names=named)
    if named and seated:
        turn.say("players_named", names=named)


def name_host(turn: Turn) -> None:
    """A guest may say "my name is" too, so a change that takes something over is asked about."""
    state, old = turn.state, turn.state.settings.host
    name = as_known(turn, turn.command.player or "")
    if not sayable(name):
        turn.say("not_caught")
        return
    guests_cards = state.deck.hosts and any(not card.hosts for card in state.deck.held_by(name))
    if ((old and old != name) or guests_cards) and not turn.sure("ask_is_host", name=name):
        return
    preferences.change(turn, "host", name)
    state.deck = state.deck.hosted_by(name, old)
    if state.in_round:
        turn.round.deck = turn.round.deck.hosted_by(name, old)
    note_attendance(turn)
    turn.say("host_named", name=name)


def list_players(turn: Turn) -> None:
    state = turn.state
    asked = tuple(as_known(turn, name) for name in turn.command.players)
    if turn.command.intent is not Intent.LIST_PLAYERS or not asked:
        turn.say("players" if state.players else "no_players", names=state.players)
        if state.away:
            turn.say("player_removed", names=state.away)
        return
    for name in asked:
        key = "is_playing" if name in state.players else "has_left"
        turn.say(key if name in (*state.players, *state.away) else "is_not_playing", name=name)
