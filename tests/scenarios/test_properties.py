"""Whatever is said, in whatever order, the game keeps its promises."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from testkit.table import check_transition, setup
from voicecaller.game.events import (
    Call,
    Closed,
    Corrected,
    Hold,
    Removed,
    Resume,
    Say,
    Started,
    Verdict,
)
from voicecaller.game.expectation import buttons, expectation
from voicecaller.game.inputs import CardOffered, Faults, Moment, Notice, Pressed, Tick, Typed
from voicecaller.game.lobby import programme
from voicecaller.game.machine import controller
from voicecaller.game.machine.modes import MACHINE, TYPICAL_MODES
from voicecaller.game.round import Round
from voicecaller.game.state import Mode
from voicecaller.phrases import grammar
from voicecaller.phrases.commands import (
    ClaimBegun,
    ClaimUnclear,
    Command,
    Intent,
    Overheard,
    Switch,
    Topic,
    Unsure,
)
from voicecaller.phrases.numbers import spell
from voicecaller.rules.card_sets import card_set
from voicecaller.rules.claims import standing
from voicecaller.rules.layouts import DEFAULT
from voicecaller.speech.wording import words

CARD = card_set(DEFAULT, 5, 1)[0]
LINES = [(1, 16, 31, 46, 61), (2, 17, 32, 47, 62), CARD.row(0)]
DRAWS = list(dict.fromkeys([*LINES[0], *LINES[1], *LINES[2], 3, 4, 5, 20, 30]))
FIRST = f"--draws {','.join(map(str, DRAWS))}"
EVENINGS = [
    f"--pace manual {FIRST}",
    f"--pattern line,two-lines --players Ann,Bob --cards 5:8 --hints {FIRST}",
    f"--players Ann,Bob --cards 5:2 --spot-winners {FIRST}",
    f"--pattern two-lines {FIRST}",
    f"--pattern corners --pace 1 {FIRST}",
    f"--pattern blackout --players Ann,Bob {FIRST}",
    f"--game 90 --players Ann,Bob {FIRST}",
    f"--programme {Path(__file__).parents[2]}/examples/programme.txt",
    "--game race",
    "--game 30 --cards 5:4",
    "--cage --players Ann,Bob --cards 5:8",
    "--cage --cards 5:8 --spot-winners",
    "--cage --game 90",
    f"--winners all --players Ann,Bob --cards 5:2 --host Ann {FIRST}",
    "--winners 3 --cage --cards 5:8 --spot-winners --pattern line,two-lines",
    f"--pattern corners,blackout --skip-unused --check-table --winners 2 {FIRST}",
]
NOISES = [ClaimBegun(), ClaimUnclear(), Overheard("tea"), Overheard("eh", addressed=True)]
NOISES += [Tick(), Tick(), Tick(), Faults(("Gone.",)), Faults(()), Notice("Moved.", holds=True)]
NOISES += [CardOffered(card_set(DEFAULT, 6, 1)[0], (0, 7))]
COMMON = [Intent.CLAIM, Intent.YES, Intent.YES, Intent.NO, Intent.NUMBERS, Intent.NUMBERS]
COMMON += [Intent.NUMBERS, Intent.CORRECTION, Intent.CARD, Intent.PLAYER]
opening = cache(setup)


def random_command(random, state, table):
    """One that is listened for now, with whatever may come with it."""
    listened_for = sorted(expectation(state, table).intents)
    common = [intent for intent in COMMON if intent in listened_for]
    intent = random.choice(common if common and random.random() < 0.65 else listened_for)
    ball = random.choice([*DRAWS, 33, 50, 63, 90])
    run = random.choice([*LINES, *map(CARD.row, range(5)), (ball,), (ball,), DRAWS[:2], (7, 99)])
    player, card = random.choice(["Ann", "Bob", "Cy"]), random.choice("1179")
    choices = {
        Intent.CLAIM: [{}, {}, {"player": player}, {"card": card}, {"numbers": run}],
        Intent.NUMBERS: [{"numbers": run}],
        Intent.CORRECTION: [{}, {"numbers": run}, {"numbers": (ball,), "wrong": run[0]}],
        Intent.NO: [{}, {}, {}, {"numbers": (ball,)}],
        Intent.YES: [{}, {}, {}, {"numbers": (ball,)}],
        Intent.PLAYER: [{"player": player}, {"numbers": (ball,)}],
        Intent.GAME: [{"game": name} for name in ("75", "90", "30", "race")],
        Intent.PATTERN: [{"pattern": p.name} for p in table.patterns if p.layout is state.game],
        Intent.KEEP_CARDS: [{}, {"pattern": "line"}, {"pattern": "blackout"}],
        Intent.GIVE_CARD: [{"card": card, "recipient": player}],
        Intent.SEATS: [{"count": 3}],
        Intent.WINNERS: [{}, {"count": 1}, {"count": 3}],
        Intent.PLAY_ON: [{}, {"count": 2}],
        Intent.READ_CARD: [{}, {"card": card, "row": 4}, {"player": player, "column": 6, "nth": 1}],
        Intent.ON_CARD: [{}, {"player": player}, {"card": card, "numbers": run}],
        Intent.ALSO_IN: [{}, {"language": "es"}],
        Intent.SPELLING: [{"spelling": "al"}],
        Intent.REMOVE: [{}, {"numbers": (ball,)}],
    }
    people = [{}, {"player": player, "more_players": ("Di",)}, {"player": player, "count": 2}]
    for each in (
        *(Intent.CLAIM, Intent.CLAIM_TOO, Intent.PLAYER, Intent.WRONG_NAME),
        *(Intent.ADD_PLAYER, Intent.REMOVE_PLAYER, Intent.SPARE_CARD),
    ):
        choices[each] = [*choices.get(each, [{"player": player}]), *people]
    for each in Intent.PACE, Intent.WAS_CALLED, Intent.BARE_NUMBER:
        choices[each] = [{"numbers": (ball,)}]
    for each in Intent.SWITCH_ON, Intent.SWITCH_OFF:
        choices[each] = [{"switch": switch} for switch in Switch]
    anyones = [{}, {"player": player}, {"card": card}]
    fields = dict(random.choice(choices.get(intent, anyones)))
    fields["numbers"] = numbers = tuple(filter(None, fields.get("numbers", ())))
    tokens = " ".join(map(random.choice([str, spell]), numbers)).split()
    return Command(intent, "…", tokens=tuple(tokens), doubtful=random.random() < 0.2, **fields)


def random_input(random, state, table):
    luck = random.random()
    if luck < 0.15:
        return random.choice(NOISES)
    if luck < 0.2 and (offered := buttons(state)):
        return Pressed(random.choice(offered), state.question)
    if luck < 0.24:  # Typed, a command of any other moment gets through.
        return Typed("…", random_command(random, *opening(EVENINGS[0])))
    command = random_command(random, state, table)
    return Unsure(command) if luck < 0.29 else Typed("…", command) if luck < 0.6 else command


def snapshot(state):
    claim = state.round and state.round.claim
    enrolment = state.enrolment
    models = [state, state.round, claim, claim and claim.sheet, enrolment]
    return [dict(vars(model)) for model in [*models, enrolment and enrolment.sheet] if model]


class Referee:
    """Follows the events alone, as an outside program would."""

    def __init__(self, options):
        self.state, self.table = opening(f"{options} --seed 1")
        self.state, _ = controller.begin(self.state, self.table, Moment())
        self.now, self.called, self.held, self.valid = 0, [], False, 0
        self.unsaid = ()

    def give(self, happening, speaking=False):
        self.now += 1000
        before = snapshot(self.state)
        moment = Moment(self.now, 0 if speaking else 1000, self.unsaid if speaking else ())
        state, events = controller.step(self.state, self.table, moment, happening)
        assert snapshot(self.state) == before, "step changed the state that it was given"
        check_transition(self.state.modes, state.modes)
        self.state = state
        self.unsaid = tuple(event for event in events if isinstance(event, Say))
        for event in events:
            self.check(event, happening)
        if state.in_round:
            self.check_round(state.round)

    def check_round(self, round_):
        assert list(round_.called) == self.called
        assert self.held == bool(MACHINE.hold(self.state.modes))
        assert self.held or not (round_.claim or round_.wins or round_.claimants), "one was lost"
        for field in ("card", "name"):
            known = [getattr(win, field) for win in round_.wins if getattr(win, field)]
            assert len(set(known)) == len(known), "one card or player won twice"
        for win in round_.wins:
            assert set(win.numbers) <= set(self.called), "a win rests on an uncalled ball"
            if (card := round_.deck.card(win.card)) and not win.ruling:
                assert not standing(card, round_.pattern, self.called).missing
        *earlier, latest = round_.stages
        assert all(map(latest.outgrows, earlier)), "a stage could be won by the last win"

    def check(self, event, happening):
        match event:
            case Say():
                assert "None" not in words(event, self.state.settings).removeprefix("None of")
            case Started():
                self.called, self.held, self.valid = [], False, 0
            case Hold() | Resume():
                self.held = isinstance(event, Hold)
            case Call(ball):
                assert ball not in self.called, "a ball came twice"
                assert not self.held, "a ball came during a hold"
                assert not self.state.round.claim, "a ball came during a claim"
                self.called.append(ball)
            case Corrected(wrong, ball):
                assert ball not in self.called
                self.called[self.called.index(wrong)] = ball
            case Removed(ball):
                self.called.remove(ball)
            case Verdict(valid, uncalled, numbers, card):
                spotted = valid and card
                assert spotted or not isinstance(happening, Tick), "silence decided a claim"
                assert not set(uncalled) & set(self.called)
                assert not valid or set(numbers) <= set(self.called), "an uncalled number won"
                self.valid += valid
            case Closed(pattern, winners) if pattern != "race":
                assert len(winners) <= self.valid
                self.valid = 0

    def open_round(self, count):
        self.give(Command(Intent.START))
        game = self.state.game
        for ball in list(dict.fromkeys([*DRAWS, *game.balls]))[:count]:
            entry = Command(Intent.NUMBERS, numbers=(ball,), tokens=(str(ball),))
            if self.state.in_round and not self.state.checking:
                self.give(Pressed(entry if self.state.cage else Command(Intent.NEXT)))


@pytest.mark.parametrize("options", EVENINGS)
def test_the_game_keeps_its_promises(options, evenings=12):
    for seed in range(evenings):
        random, referee = Random(f"{EVENINGS.index(options)}/{seed}"), Referee(options)
        if calls := random.choice([0, 5, 15, 20, 20, 20, 73]):
            referee.open_round(calls)
        for _ in range(60):
            referee.give(random_input(random, referee.state, referee.table), random.random() < 0.3)
        if round_ := referee.state.round:
            assert Round.model_validate_json(round_.model_dump_json()) == round_
        # Wherever that led, commands that the caller is listening for end the evening.
        for intent in (Intent.RESUME, Intent.QUIT, Intent.YES):
            if intent in expectation(referee.state, referee.table).intents:
                referee.give(Command(intent))
        assert referee.state.ended


def test_the_same_inputs_give_the_same_evening_without_a_seed():
    state, table = setup()
    steps = [controller.step(state, table, Moment(), Command(Intent.START)) for _ in range(2)]
    assert steps[0] == steps[1]


def test_every_mode_is_described_and_every_topic_and_intent_is_used():
    assert set(MACHINE) == set(Mode)
    assert set(TYPICAL_MODES) == set(Topic)
    assert {intent for each in MACHINE.values() for intent in each.actions_for(True)} == set(Intent)


@pytest.mark.parametrize("mode", [mode for mode in Mode if MACHINE[mode].topic])
def test_every_action_of_a_mode_can_be_heard(mode):
    state, table = setup("--players Ann,Bob --cards 5:2")
    heard = set()
    for cage in (False, True):
        now = replace(
            expectation(state, table),
            phase=MACHINE[mode].topic,
            cage=cage,
            after_win=True,
            intents=frozenset(MACHINE[mode].actions_for(cage)),
        )
        heard |= {e.intent for e in grammar.entries().values() if e.fits(now)}
    if MACHINE[mode].topic in (Topic.READING, Topic.CONFIRM_NUMBER, Topic.SET_CHECK):
        heard.add(Intent.NUMBERS)  # A read-back has no wordings.
    if MACHINE[mode].topic in (Topic.DRAWING, Topic.PAUSED):
        heard.add(Intent.START_AGAIN)  # From a question that lies on the draw.
    if mode is Mode.BREAK:  # These are for the board, since the table is chatting.
        heard |= {*programme.IN_BREAK, Intent.WRONG_NAME}
    assert set(MACHINE[mode].actions_for(True)) - heard == set()
