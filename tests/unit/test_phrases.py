"""The listed wordings: what they mean at each moment, and what they must not."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from voicecaller.game.expectation import listening_for
from voicecaller.phrases import examples, grammar
from voicecaller.phrases.commands import Command, Intent, Overheard, Switch, Topic, Unsure
from voicecaller.phrases.numbers import digits_of, readings, spell
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import words_of
from voicecaller.phrases.understanding import Understanding
from voicecaller.rules.layouts import CARD_LAYOUTS, RACE

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"
PATTERNS = (("four corners", "corners"), ("two lines", "two-lines"), ("full house", "blackout"))


def moment(topic, game="75", cage=False, **fields):
    known = {"players": ("Ann", "Bob"), "cards": ("7", "Zoë"), "patterns": PATTERNS}
    return replace(listening_for(Topic(topic), game, cage), **known | fields)


def said(text, expectation, typed=False):
    return Understanding().understand(text, expectation, typed)


def fields(command):
    """Its intent, and whatever else it says."""
    assert isinstance(command, Command), command
    return {k: v for k, v in vars(command).items() if v and k not in ("text", "tokens")}


EVERY_MOMENT = [moment(topic, cage=cage) for topic, cage in product(Topic, (False, True))]
EVERY_MOMENT += [moment("lobby", after_win=True), moment("lobby", themes=(("kitchen", "30"),))]


@pytest.mark.parametrize("intent", [each for each in Intent if each is not Intent.BARE_NUMBER])
def test_the_wording_that_help_offers_is_understood(intent):
    offered = [(text, each) for each in EVERY_MOMENT if (text := grammar.example(intent, each))]
    assert offered
    for text, expectation in offered:
        assert fields(said(text, expectation))["intent"] is intent, (text, expectation.phase)


@pytest.mark.parametrize(("switch", "way"), list(product(Switch, ("on", "off"))))
def test_every_setting_can_be_switched(switch, way):
    command = said(grammar.entries()[f"{switch}_{way}"].example, moment("lobby"))
    assert fields(command) == {"intent": f"switch_{way}", "switch": switch}


def test_the_manual_has_a_working_line_for_everything_that_can_be_done():
    rows = MANUAL.read_text("utf-8").splitlines()
    done = set()
    for text in (text for row in rows for text in row.split("**")[1::2]):
        found = [phrasebook(each).parse(text) for each in EVERY_MOMENT]
        assert any(found), text
        done |= {(command.intent, command.switch) for command in found if command}
    assert {intent for intent, _ in done} >= set(Intent) - {Intent.BARE_NUMBER}
    assert {switch for _, switch in done} >= set(Switch)


@pytest.mark.parametrize(
    ("topic", "text", "intent", "more"),
    [
        ("drawing", "Ooh, I think I've got a line!", "claim", {}),
        ("drawing", "wait, wait, Ann's got bingo", "claim", {"player": "Ann"}),
        ("drawing", "Mabel's got bingo", "claim", {"player": "Mabel"}),
        ("sharing", "yes Mabel has", "claim_too", {"player": "Mabel"}),
        ("drawing", "bingo on ticket seven", "claim", {"card": "7"}),
        ("drawing", "bingo 1 16 31", "claim", {"numbers": (1, 16, 31)}),
        ("drawing", "um could you slow down a bit please dear", "slower", {}),
        ("drawing", "whats the last 3 numbers", "recent", {"count": 3}),
        ("drawing", "was that sixteen or sixty", "was_called", {"numbers": (16, 60)}),
        ("drawing", "what have we had under B", "read_record", {"letter": "B"}),
        ("drawing", "give us fifteen seconds", "pace", {"numbers": (15,)}),
        ("drawing", "how is Bob doing", "card_progress", {"player": "Bob"}),
        ("lobby", "go ahead", "start", {}),
        ("paused", "go ahead", "resume", {}),
        ("lobby", "full house", "pattern", {"pattern": "blackout"}),
        ("lobby", "we have the long tickets", "game", {"game": "90"}),
        ("lobby", "let's go on for two lines", "keep_cards", {"pattern": "two-lines"}),
        ("lobby", "Mabel is playing", "add_player", {"player": "Mabel"}),
        ("lobby", "add a card for Anne", "add_card", {"player": "Ann"}),
        ("lobby", "give card 7 to Bob", "give_card", {"card": "7", "recipient": "Bob"}),
        ("lobby", "there are five of us", "seats", {"count": 5}),
        ("new-name", "it's Doreen", "player", {"player": "Doreen"}),
        ("new-name", "zed oh double e", "spelling", {"spelling": "zoee"}),
        ("new-name", "seat three", "player", {"numbers": (3,)}),
        ("sharing", "so have I", "claim_too", {}),
        ("sharing", "yes, Ann has", "claim_too", {"player": "Ann"}),
        ("sharing", "no, just me", "no", {}),
        ("sharing", "nothing over here", "no", {}),
        ("sharing", "nobody over here", "no", {}),
        ("sharing", "over here", "claim_too", {}),
        ("sharing", "no it was Bob, not Ann", "wrong_name", {"player": "Bob"}),
        ("reading", "oh no, sorry, I haven't got it", "never_mind", {}),
        ("reading", "I never said 9", "remove", {"numbers": (9,)}),
        ("reading", "has 16 come up yet", "was_called", {"numbers": (16,)}),
        ("reading", "card 99", "card", {"card": "99"}),
        ("confirm", "no, carry on", "no", {}),
        ("break", "right, let's carry on with the game", "resume", {}),
    ],
)
def test_a_wording_gives_its_command_and_fields(topic, text, intent, more):
    for typed in False, True:
        assert fields(said(text, moment(topic), typed)) == {"intent": intent} | more


@pytest.mark.parametrize("game", CARD_LAYOUTS)
def test_every_card_game_can_be_asked_for(game):
    assert said(f"play {spell(int(game))} ball", moment("lobby")).game == game


def test_a_shout_that_does_not_fit_the_pattern_earns_a_question():
    whole_card = moment("drawing", lines=0, whole_card=True)
    assert said("full house", whole_card).intent is Intent.CLAIM
    assert said("line", moment("drawing", "90", lines=0)).intent is Intent.CLAIM
    for text, expectation in ("line", whole_card), ("full house", moment("drawing")):
        assert said(text, expectation) == Unsure(Command(Intent.CLAIM, text))


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        *(("drawing", text) for text in ("I love bingo", "I nearly had a line", "stop it you")),
        *(("drawing", text) for text in ("she won last week", "did you call the doctor?", "42")),
        *(("drawing", text) for text in ("he drives too fast", "yes", "", "...", "²", "no " * 500)),
        ("lobby", "I'm starving"),
        *(("break", text) for text in ("bingo", "next", "go on", "help")),
        *(("reading", text) for text in ("where are my glasses", "two sugars for him")),
    ],
)
def test_talk_is_no_command(topic, text):
    assert said(text, moment(topic), typed=True) == Overheard(text.strip())


def test_with_no_model_a_command_with_its_reason_earns_a_question():
    text = "slow down, my pen has run dry"
    assert said(text, moment("drawing")) == Unsure(Command(Intent.SLOWER, text))
    assert said("hang on, my pen has run dry", moment("drawing")).intent is Intent.PAUSE


def test_only_these_count_typed_and_not_spoken():
    typed_only = {entry.key: entry.typed for entry in grammar.entries().values() if entry.typed}
    assert typed_only == {
        "yes": ("y",),
        "no": ("n",),
        "claim_too_in_a_check": ("me|i (do|have)",),
        "numbers_unasked": ("{numbers}",),
    }
    for text, topic in ("add a card for Zbigniew", "lobby"), ("ninety ball", "drawing"):
        assert isinstance(said(text, moment(topic), typed=True), Command)
        assert isinstance(said(text, moment(topic)), Overheard)


def test_no_example_of_talk_is_a_listed_command():
    books = [phrasebook(moment(topic)) for topic in ("drawing", "break")]
    texts = map(examples.text_of, examples.written()[examples.TALK])
    assert [text for text in texts if any(book.parse(text) for book in books)] == []


def test_every_number_is_read_whole_or_digit_by_digit():
    for ball in RACE.balls:
        digits = [spell(int(digit)) for digit in str(ball)]
        for tokens in (spell(ball).split(), digits, [str(ball)]):
            assert readings(tokens, RACE)[0].balls == (ball,)
    assert all(digits_of(spell(number).split()) == str(number) for number in range(1, 1000))


def test_case_accents_and_punctuation_do_not_matter():
    assert words_of("ZOË’S — Bingo!") == ("zoe's", "bingo", ",")  # noqa: RUF001
