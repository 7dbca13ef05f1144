"""Whole sentences about people and cards: nothing is dropped, and punctuation changes nothing."""

import re
from dataclasses import replace

import pytest

from voicecaller.files.patterns import known_patterns
from voicecaller.game.expectation import listening_for
from voicecaller.phrases.agreement import ACTIONS, particulars
from voicecaller.phrases.commands import Command, Overheard, Topic
from voicecaller.phrases.describing import wording_of
from voicecaller.phrases.understanding import Understanding
from voicecaller.rules.layouts import CARD_LAYOUTS

BOTH = {"player": "Doris", "more_players": ("Frank",)}
THREE = {"player": "Doris", "more_players": ("Frank", "Mabel")}
WORDINGS = [
    ("lobby", "Doris, Frank and Mabel are playing", "add_player", THREE),
    ("lobby", "Doris and Frank have gone home.", "remove_player", BOTH),
    ("lobby", "Margaret has left", "remove_player", {"player": "Margaret"}),
    ("drawing", "Joan's just arrived", "add_player", {"player": "Joan"}),
    ("drawing", "give Joan a spare card", "spare_card", {"player": "Joan"}),
    ("lobby", "there's me and six others", "seats", {"count": 7}),
    ("lobby", "my name is Edith", "host_name", {"player": "Edith"}),
    ("lobby", "add my second card", "add_card", {"nth": 2}),
    ("lobby", "is everybody ready?", "all_ready", {}),
    ("lobby", "are these seventy five or ninety ball cards?", "which_cards", {}),
    ("lobby", "play for three winners", "winners", {"count": 3}),
    ("lobby", "play until everybody has won", "winners", {}),
    ("lobby", "now for the full house", "keep_cards", {"pattern": "blackout"}),
    ("lobby", "keep your cards for cover the card", "keep_cards", {"pattern": "blackout"}),
    ("lobby", "play on for two more winners", "play_on", {"count": 2}),
    ("lobby", "no, it was Joan", "wrong_name", {"player": "Joan"}),
    ("lobby", "skip the unused columns", "switch_on", {"switch": "skip_unused"}),
    ("lobby", "say the numbers in Spanish too", "also_in", {"language": "es"}),
    ("drawing", "have I got 42?", "on_card", {"numbers": (42,)}),
    ("drawing", "is that one on my card?", "on_card", {}),
    ("drawing", "read the B column on my card", "read_card", {"column": 1}),
    ("drawing", "read the bottom row of my second card", "read_card", {"row": 5, "nth": 2}),
    ("drawing", "what does Doris need?", "card_needs", {"player": "Doris"}),
    ("drawing", "what's the prize for this game?", "prize", {}),
    ("drawing", "Doris and Frank have both got it!", "claim", BOTH),
    ("drawing", "Doris has bingo, and so has Frank", "claim", BOTH),
    ("drawing", "I'm just popping to the loo, hold on for me", "pause", {}),
    ("drawing", "correction 31 46", "correction", {"wrong": 31, "numbers": (46,)}),
    ("paused", "start again", "new_round", {}),
    ("naming", "Doris and Frank", "player", BOTH),
    ("naming", "Joan", "player", {"player": "Joan"}),
    ("sharing", "hang on, Frank's still checking", "pause", {}),
    ("sharing", "Joan's still checking", "pause", {}),
    ("sharing", "no, wait", "pause", {}),
    ("reading", "double calls off", "switch_off", {"switch": "double_calls"}),
]


def moment(topic, game="75"):
    patterns = [each for each in known_patterns()[0] if each.game == game]
    return replace(
        listening_for(Topic(topic), game),
        players=("Doris", "Frank"),
        patterns=tuple((said, each.name) for each in patterns for said in each.spoken),
        after_win=topic == "lobby",
    )


def meaning(text, expectation, typed=False):
    found = Understanding().understand(text, expectation, typed)
    assert isinstance(found, Command), found
    return found.intent, particulars(replace(found, tokens=()))


@pytest.mark.parametrize(("topic", "text", "intent", "more"), WORDINGS)
def test_it_means_the_same_spoken_typed_and_punctuated_anyhow(topic, text, intent, more):
    now, bare = moment(topic), re.sub("[,.?!]", "", text).lower()
    assert meaning(bare, now) == (intent, more)
    for typed in text, f"{bare}?", bare.replace(" ", ", "):
        if not re.search(r"(twen|seven|nine)ty,", typed):  # That comma parts two numbers.
            assert meaning(typed, now, typed=True) == (intent, more)


@pytest.mark.parametrize(("topic", "text", "intent", "more"), WORDINGS)
def test_a_question_about_a_command_says_all_of_it(topic, text, intent, more):
    now = moment(topic)
    command = Understanding().understand(text, now)
    assert meaning(wording_of(replace(command, text=""), now), now) == (intent, more)


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("lobby", "Frank has gone and Joan is playing"),
        ("lobby", "add Joan and start"),
        ("lobby", "turn the chime off and the nicknames on"),
        ("drawing", "repeat that and slow down"),
        ("reading", "1 16 31 and slower please"),
    ],
)
def test_two_requests_are_not_taken_for_one(topic, text):
    found = Understanding().understand(text, moment(topic))
    assert found == Overheard(text, addressed=True, several=True)


@pytest.mark.parametrize("topic", ["lobby", "paused"])
@pytest.mark.parametrize(
    "text", ["are we ready to start", "is the chime on", "do you know four corners", "is it slower"]
)
def test_a_question_changes_nothing(topic, text):
    found = Understanding().understand(text, moment(topic), typed=True)
    assert not (isinstance(found, Command) and found.intent in ACTIONS)


@pytest.mark.parametrize("text", ["caller, make us some tea", "can you print more cards"])
def test_speech_for_the_caller_is_owed_a_reply(text):
    assert Understanding().understand(text, moment("drawing")) == Overheard(text, addressed=True)


@pytest.mark.parametrize("game", CARD_LAYOUTS)
def test_every_pattern_is_chosen_by_each_of_its_names(game):
    now = replace(moment("lobby", game), after_win=False)
    chosen = [(said, meaning(f"play {said}", now)) for said, _ in now.patterns]
    assert chosen == [(said, ("pattern", {"pattern": name})) for said, name in now.patterns]
