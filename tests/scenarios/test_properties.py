"""Whatever is said, in whatever order, the controller keeps its promises."""

from hypothesis import given, settings
from hypothesis import strategies as st

from testkit.table import setup
from voicecaller.game import controller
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
from voicecaller.game.expectation import expectation
from voicecaller.game.inputs import Faults, Moment, Tick, Typed
from voicecaller.game.modes import RULES
from voicecaller.game.round import Round
from voicecaller.game.state import Mode
from voicecaller.phrases import grammar
from voicecaller.phrases.commands import ClaimBegun, ClaimUnclear, Overheard
from voicecaller.phrases.numbers import spell
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.speech.wording import words

DRAWS = [1, 16, 31, 46, 61, 2, 17, 32, 47, 62, 3, 4, 5, 20, 30]
EVENINGS = {
    options: setup(f"{options} --seed 1")
    for options in [
        *(
            f"{options} --draws {','.join(map(str, DRAWS))}"
            for options in [
                "--pace manual",
                "--pattern line,two-lines --players Ann,Bob --cards 5:8 --hints",
                "--pattern two-lines",
                "--pattern corners --pace 1",
                "--pattern blackout",
                "--game 90 --players Ann,Bob",
                "--game race",
            ]
        ),
        "--cage --players Ann,Bob",
        "--cage --game 90",
    ]
}

balls = st.sampled_from([*DRAWS, 33, 50, 63, 90])
happenings = st.one_of(
    st.sampled_from([entry.example for entry in grammar.entries().values()]).map(Typed),
    st.sampled_from(["bingo", "yes", "no", "Ann", "Bob", "free", "correction", "resume"]).map(
        Typed
    ),
    st.sampled_from(["bingo", "yes", "1 16 31 46 61", "2 17 32 47 62", "1 2 61 62"]).map(Typed),
    st.tuples(
        st.sampled_from(["", "", "correction ", "no ", "yes ", "B ", "ball ", "card ", "remove "]),
        st.lists(st.one_of(balls.map(str), balls.map(spell)), min_size=1, max_size=6).map(" ".join),
    ).map(lambda parts: Typed("".join(parts))),
    st.sampled_from(
        [Tick(), ClaimBegun(), ClaimUnclear(), Overheard("tea"), Faults(("Gone.",)), Faults(())]
    ),
)


def snapshot(state):
    models = [state, state.round, state.round and state.round.claim]
    return [dict(vars(model)) for model in models if model]


class Referee:
    """Follows the events alone, as an outside program would."""

    def __init__(self, options):
        self.state, self.table = EVENINGS[options]
        self.now, self.called, self.held, self.valid = 0, [], False, 0
        self.unsaid = ()

    def give(self, happening, speaking=False):
        self.now += 1000
        before = snapshot(self.state)
        moment = Moment(self.now, 0 if speaking else 1000, self.unsaid if speaking else ())
        state, events = controller.step(self.state, self.table, moment, happening)
        assert snapshot(self.state) == before, "step changed the state that it was given"
        self.state = state
        self.unsaid = tuple(event for event in events if isinstance(event, Say))
        for event in events:
            self.check(event, happening)
        if state.in_round:
            assert list(state.round.called) == self.called
            assert self.held == (state.modes != (Mode.DRAWING,) or state.suspecting)
            assert all(set(win.numbers) <= set(self.called) for win in state.round.wins)
        expectation(state, self.table)

    def check(self, event, happening):
        match event:
            case Say():
                assert words(event, self.state.settings)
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
            case Verdict(valid, uncalled, numbers):
                assert not isinstance(happening, Tick), "silence decided a claim"
                assert not set(uncalled) & set(self.called)
                assert not valid or set(numbers) <= set(self.called), "an uncalled number won"
                self.valid += valid
            case Closed(pattern, winners) if pattern != "race":
                assert len(winners) <= self.valid
                self.valid = 0

    def open_round(self, count):
        self.give(Typed("start"))
        game = self.state.game
        for ball in [*DRAWS, *(ball for ball in game.balls if ball not in DRAWS)][:count]:
            entry = game.ball_name(ball) if game.lettered else f"ball {ball}"
            self.give(Typed(entry if self.state.round.cage else "next"))


@settings(max_examples=250, derandomize=True, database=None, deadline=None)
@given(
    st.sampled_from(list(EVENINGS)),
    st.sampled_from([0, 5, 10, 15, 15, 15, 73]),
    st.lists(st.tuples(happenings, st.booleans()), min_size=10, max_size=40),
)
def test_the_controller_keeps_its_promises(options, calls, inputs):
    referee = Referee(options)
    referee.open_round(calls)
    for happening, speaking in inputs:
        referee.give(happening, speaking)
    if round_ := referee.state.round:
        assert Round.model_validate_json(round_.model_dump_json()) == round_
    # Wherever that led, words that the caller is listening for end the evening.
    for text in ("resume game", "quit", "yes"):
        if command := phrasebook(expectation(referee.state, referee.table)).parse(text):
            referee.give(command)
    assert referee.state.ended


def test_every_mode_has_rules_and_offers_only_what_it_listens_for():
    assert set(RULES) == set(Mode)
    for mode, rules in RULES.items():
        listened_for = {entry.key for entry in grammar.phases()[rules.listening]}
        assert set(rules.help.split()) <= listened_for, mode
