"""What the caller says about its mode. It follows from the state, so it can be repeated."""

from collections.abc import Iterator

from voicecaller.game.events import Say
from voicecaller.game.inputs import Table
from voicecaller.game.round import Claim, Round
from voicecaller.game.state import Mode, State
from voicecaller.rules.games import RACE

Line = tuple[str, dict[str, object]]


def prompt(state: State, table: Table) -> list[Say]:
    return [Say(key, state.game.name, values) for key, values in _lines(state, table)]


def cage_turn(state: State, round_number: int) -> str | None:
    """Who draws from the cage in this round."""
    players = state.settings.players
    return players[(round_number - 1) % len(players)] if players else None


def _lines(state: State, table: Table) -> Iterator[Line]:
    round_ = state.round
    if not (state.in_round and round_):
        yield from _between_rounds(state)
        return
    match state.mode:
        case Mode.DRAWING | Mode.RESTATING:
            if round_.cage:
                yield f"enter_ball_{round_.game_name}", {}
            elif state.settings.pace == "manual" and not state.automatic:
                yield "say_next", {}
        case Mode.OFFER:
            values = {"age": state.saved_age, "title": round_.pattern.title}
            yield "offer", {**values, "count": len(round_.called)}
            if round_.called:
                yield "last_call", {"ball": round_.called[-1]}
            if round_.wins:
                yield "resuming_sharing", {}
            yield "offer_choice", {}
        case Mode.STALLED:
            for fault in state.faults:
                yield "text", {"text": fault}
            yield "stalled", {}
        case Mode.ASK_QUIT:
            yield "ask_quit_in_round", {}
        case Mode.ASK_ABANDON if round_.wins or round_.results:
            yield "ask_end_round", {}
        case Mode.REPLACING:
            last = state.entry == round_.called[-1]
            yield "replacing" if last else "replacing_earlier", {"ball": state.entry}
        case Mode.ASK_REMOVE:
            yield "ask_remove", {"ball": state.entry}
        case Mode.NAMING:
            yield "naming", {}
            for number, name in enumerate(state.settings.players, 1):
                if name in table.unknown_names:
                    yield "player_number", {"name": name, "number": number}
        case Mode.LAST_CHANCE if round_.stage + 1 < len(round_.stages):
            yield "last_chance_of_stage", {}
        case mode if round_.claim:
            yield from _in_claim(mode, round_, round_.claim, bool(table.labels(round_.game)))
        case mode:
            yield mode.value, {}


def _between_rounds(state: State) -> Iterator[Line]:
    plan = state.plan
    if state.mode is Mode.SET_CHECK:
        yield "set_check", {"count": plan.game.top - len(state.set_seen)}
    elif state.mode is not Mode.LOBBY:
        yield state.mode.value, {}
    elif plan.game is RACE:
        yield "lobby_race", {}
    else:
        if plan.cage and (name := cage_turn(state, state.rounds_begun + 1)):
            yield "cage_turn", {"name": name}
        titles = tuple(stage.title for stage in plan.stages)
        yield "lobby_cage" if plan.cage else "lobby", {"game": plan.game.name, "titles": titles}


def _in_claim(mode: Mode, round_: Round, claim: Claim, cards_known: bool) -> Iterator[Line]:
    match mode:
        case Mode.READING if claim.balls or (claim.free and round_.pattern.lines):
            sizes = round_.part.sizes(claim.balls, claim.free)
            missing = max(sizes, default=0) - len(claim.balls)
            heard = (*claim.echo, "free") if claim.free and round_.pattern.lines else claim.echo
            yield "read_on", {"heard": heard, "missing": missing}
        case Mode.READING:
            yield _first_request(round_, claim, cards_known), {"size": round_.pattern.fewest_balls}
        case Mode.ASK_IMPOSSIBLE:
            key = "ask_impossible_second" if claim.first_line else "ask_impossible"
            yield key, {"balls": claim.balls, "title": _title_of_part(round_)}
        case Mode.ASK_REMAINING if not round_.remaining:
            yield "ask_none_remaining", {}
        case Mode.ASK_REMAINING:
            yield "ask_remaining", {"balls": round_.remaining}
        case Mode.ASK_CARD:
            yield "ask_card", {"card": claim.card}
        case Mode.CONFIRM_RULING:
            yield "confirm_ruling_win" if claim.ruling else "confirm_ruling_loss", {}
        case Mode.ASK_NUMBER | Mode.ASK_UNCALLED:
            yield mode.value, {"ball": claim.asked[0]}
        case Mode.ASK_READING:
            yield mode.value, {"balls": claim.asked}
        case _:
            yield mode.value, {"balls": claim.balls}


def _first_request(round_: Round, claim: Claim, cards_known: bool) -> str:
    pattern = round_.pattern
    if claim.first_line:
        return "read_second_line"
    if claim.singly:
        return "read_one"
    if cards_known:
        return "read_or_card"
    if pattern.whole_card:
        return f"read_whole_{round_.game_name}"
    return ("read_pattern", "read_line", "read_first_line")[pattern.lines]


def _title_of_part(round_: Round) -> str:
    return "one line" if round_.pattern.lines else round_.pattern.title
