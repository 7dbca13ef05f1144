"""Whatever is corrected, withdrawn or interrupted, each card has just the place that it earned.

The oracle knows the rules of a 3 by 3 card and follows the events. It shares no code with the game.
"""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from testkit.table import setup
from voicecaller.game.events import Call, Closed, Corrected, Removed
from voicecaller.game.inputs import Faults, Moment, Pressed, Tick
from voicecaller.game.machine import controller
from voicecaller.game.round import Round
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import ClaimBegun, ClaimUnclear, Command, Intent, Overheard

NAMES = ("Ann", "Bob", "Cy", "Di", "Eve")
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
INTERRUPTIONS = [ClaimBegun(), ClaimUnclear(), Overheard("tea"), Faults(("Gone.",)), Faults(())]


def has_line(squares, balls):
    return any(all(squares[int(at)] in balls for at in line) for line in LINES)


class Oracle:
    def __init__(self, options):
        self.state, self.table = setup(options)
        self.cards = {card.player: card.squares for card in self.state.deck.cards}
        self.balls, self.closed_at, self.seen, self.now = [], [], Counter(), 0
        self.give(Command(Intent.START))

    def places(self):
        """For each closing, those whose cards had a line by then and not at the one before."""
        placed, places = set(), []
        for count in self.closed_at:
            done = {name for name, card in self.cards.items() if has_line(card, self.balls[:count])}
            places.append(done - placed)
            placed |= done
        return places

    def unplaced(self):
        done = {name for name, card in self.cards.items() if has_line(card, self.balls)}
        return done.difference(*self.places())

    def give(self, happening):
        self.now += 100
        if isinstance(happening, Command):
            happening = Pressed(happening)
        self.state, events = controller.step(
            self.state, self.table, Moment(self.now, 100), happening
        )
        for event in events:
            self.follow(event)
        if self.state.mode is Mode.ASK_STANDS:  # This host goes by the true record.
            self.seen["miscall after closing"] += 1
            self.give(Command(Intent.NO))
            return
        round_ = self.state.round
        assert [set(result.winners) for result in round_.results] == self.places()
        if self.state.in_round:
            assert {win.name for win in round_.wins} == self.unplaced()
            assert self.state.held or not self.unplaced()

    def follow(self, event):
        match event:
            case Call(ball):
                assert not self.unplaced(), "a ball was drawn past a winner"
                self.balls.append(ball)
            case Corrected(wrong, ball):
                self.seen["correction in a check"] += self.state.checking
                self.balls[self.balls.index(wrong)] = ball
            case Removed(ball):
                at = self.balls.index(ball)
                self.closed_at = [count - (at < count) for count in self.closed_at]
                del self.balls[at]
            case Closed(_, winners):
                assert set(winners) == self.unplaced()
                self.seen["shared place"] += len(winners) > 1
                self.closed_at.append(len(self.balls))


def random_inputs(random, oracle):
    new = random.choice([ball for ball in range(1, 31) if ball not in oracle.balls] or [1])
    old = random.choice(oracle.balls or [1])
    entry = Command(Intent.NUMBERS, numbers=(new,), tokens=(str(new),))
    yes, no = Command(Intent.YES), Command(Intent.NO)
    if oracle.state.checking:
        usual = [[no], [no], [Tick()], [Command(Intent.NEVER_MIND)]]
    else:
        usual = [[Command(Intent.RESUME), entry] if oracle.state.held else [entry]]
    mishaps = [
        *[[replace(entry, intent=Intent.CORRECTION, wrong=old)]] * 4,
        [Command(Intent.REMOVE, numbers=(old,)), yes],
        [Command(Intent.CORRECTION), yes],  # After a win, this withdraws it.
        [Command(Intent.CLAIM)],
        [Command(Intent.CLAIM, player=random.choice(NAMES)), yes],
        [Command(Intent.PAUSE)],
        [Command(Intent.QUIT), no],
        [random.choice(INTERRUPTIONS)],
    ]
    return random.choice(usual if random.random() < 0.65 else mishaps)


@pytest.mark.parametrize(("winners", "evenings"), [("1", 15), ("3", 15), ("all", 60)])
def test_every_known_card_shares_exactly_the_place_that_it_earned(winners, evenings):
    seen = Counter()
    for seed in range(evenings):
        random = Random(f"{winners}/{seed}")
        oracle = Oracle(
            f"--game 30 --pattern line --cage --spot-winners --cards {seed + 1}:5 "
            f"--players {','.join(NAMES)} --winners {winners}"
        )
        for _ in range(60):
            for happening in random_inputs(random, oracle):
                oracle.give(happening)
        round_ = oracle.state.round
        assert Round.model_validate_json(round_.model_dump_json()) == round_
        seen += oracle.seen
    assert len(seen) == 3, f"the evenings were too tame: {seen}"
