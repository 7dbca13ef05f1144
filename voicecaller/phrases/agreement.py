"""Several phrases in one breath are one command only if none of them would be dropped."""

from dataclasses import fields, replace
from typing import Any, NamedTuple

from voicecaller.phrases import shape
from voicecaller.phrases.commands import Command, Intent, Overheard, Topic, Understood, Unsure
from voicecaller.phrases.templates import Words

CLAIMS = (Intent.CLAIM, Intent.CLAIM_TOO)
ANSWERS = (Intent.YES, Intent.NO)
# These only make the caller speak.
QUESTIONS = frozenset(
    (
        *(Intent.REPEAT, Intent.RECENT, Intent.PREVIOUS, Intent.MISSED, Intent.WAS_CALLED),
        *(Intent.READ_RECORD, Intent.RECORD_IN_ORDER, Intent.STATUS, Intent.BALLS_LEFT),
        *(Intent.HOW_TO_WIN, Intent.PRIZE, Intent.ALL_READY, Intent.WHICH_SETTING),
        *(Intent.WHICH_CARDS, Intent.ARE_YOU_THERE, Intent.HELP, Intent.WHAT_HEARD),
        *(Intent.WHO_WON, Intent.ANY_WINNER, Intent.WHO_IS_CLOSE, Intent.WHO_HAS_NOT_WON),
        *(Intent.READ_CARD, Intent.CARD_PROGRESS, Intent.CARD_NEEDS, Intent.ON_CARD),
        *(Intent.CLOSER_CARD, Intent.LIST_PATTERNS, Intent.MORE_PATTERNS),
        *(Intent.DESCRIBE_PATTERN, Intent.LIST_CARDS, Intent.LIST_PLAYERS, Intent.PROGRAMME),
        Intent.READ_PROGRAMME,
    )
)
# A question that asks for no action never does these. To stop the draw is always safe.
ACTIONS = frozenset(Intent) - QUESTIONS - {*CLAIMS, Intent.PAUSE}
# People heap these up to say one thing: "yes, we're ready, off you go".
FLOW = frozenset(
    (
        *(*ANSWERS, Intent.START, Intent.NEXT, Intent.RESUME, Intent.PAUSE, Intent.BREAK),
        *(Intent.DONE, Intent.NEVER_MIND, Intent.NEW_ROUND, Intent.START_AGAIN, Intent.QUIT),
        *(Intent.REPEAT, Intent.HELP, Intent.ARE_YOU_THERE),
    )
)
SETTINGS = {
    *(Intent.FASTER, Intent.SLOWER, Intent.PACE, Intent.MANUAL, Intent.AUTOMATIC, Intent.LOUDER),
    *(Intent.QUIETER, Intent.SPEAK_FASTER, Intent.SPEAK_SLOWER, Intent.SWITCH_ON),
    *(Intent.SWITCH_OFF, Intent.ALSO_IN, Intent.PATTERN, Intent.GAME),
}
# Each says all that those beside it do.
_INCLUDES = {
    Intent.CLAIM: {Intent.YES, Intent.PAUSE, Intent.PLAYER, Intent.CARD},
    Intent.CLAIM_TOO: {Intent.YES, Intent.PAUSE, Intent.PLAYER, Intent.CARD, Intent.CLAIM},
    Intent.PACE: {Intent.SLOWER, Intent.FASTER, Intent.AUTOMATIC},
    Intent.MANUAL: {Intent.SLOWER},
    Intent.SPEAK_SLOWER: {Intent.SLOWER},
    Intent.SPEAK_FASTER: {Intent.FASTER},
    Intent.KEEP_CARDS: {Intent.PATTERN, Intent.RESUME, Intent.PLAY_ON},
    Intent.PLAY_ON: {Intent.RESUME},
    Intent.WINNERS: {Intent.RESUME, Intent.PLAY_ON},
    Intent.SPARE_CARD: {Intent.ADD_PLAYER},
    Intent.ADD_CARD: {Intent.ADD_PLAYER},
    Intent.PATTERN: {Intent.NEW_ROUND},
    Intent.GAME: {Intent.NEW_ROUND},
    Intent.MISSED: {Intent.RECENT},
}
# Here a yes or no is the point, and the likes of "carry on" only explain it.
_YES_OR_NO = (Topic.CONFIRM, Topic.SHARING, Topic.OFFER)
_OF_PEOPLE = (*CLAIMS, Intent.PLAYER, Intent.ADD_PLAYER, Intent.REMOVE_PLAYER, Intent.SPARE_CARD)
_PARTICULARS = [each for each in fields(Command) if each.name not in ("intent", "text")]


class Phrase(NamedTuple):
    command: Command
    words: Words
    doubtful: bool = False


def agreed(phrases: list[Phrase], topic: str, joined: bool = False) -> Understood | None:
    """None if they are too vague together to tell. `joined` is for an "and" between them."""
    main = _main(phrases, topic, joined)
    intents = {phrase.command.intent for phrase in main}
    if len({phrase.command.numbers for phrase in phrases} - {()}) > 1:
        return None
    if len(intents) == 1:
        kept = (*intents, *_INCLUDES.get(main[0].command.intent, ()))
        others = [each for each in phrases if each.command.intent in kept and each not in main]
        if command := _merged([phrase.command for phrase in (*main, *others)]):
            return Unsure(command) if all(phrase.doubtful for phrase in main) else command
    text = main[0].command.text
    for urgent in *CLAIMS, Intent.PAUSE:
        if urgent in intents and not intents <= FLOW:
            return Unsure(Command(urgent, text))  # The question itself holds the draw.
    # "What did you say, Ann?" names no winner, and asks nothing of the caller.
    vague = intents - {Intent.PLAYER} <= FLOW
    return None if vague else Overheard(text, addressed=True, several=True)


def particulars(command: Command) -> dict[str, Any]:
    """All that it says beyond its intent."""
    said = ((each.name, getattr(command, each.name), each.default) for each in _PARTICULARS)
    return {name: value for name, value, default in said if value != default}


def _main(phrases: list[Phrase], topic: str, joined: bool) -> list[Phrase]:
    """Without those that only answer, explain or lead up to the others."""
    if len(phrases) == 1:
        return phrases
    intents = [phrase.command.intent for phrase in phrases]
    included = {each for intent in intents for each in _INCLUDES.get(intent, ())}
    if included & set(intents):
        phrases = [phrase for phrase in phrases if phrase.command.intent not in included]
    elif topic == Topic.SHARING and set(intents) == {Intent.NO, Intent.PAUSE}:
        return [phrase for phrase in phrases if phrase.command.intent is Intent.PAUSE]
    elif intents[0] in ANSWERS and topic in _YES_OR_NO and set(intents) <= FLOW:
        return [phrase for phrase in phrases if phrase.command.intent in ANSWERS]
    if any(phrase.command.intent is Intent.PLAYER for phrase in phrases):
        return [phrase for phrase in phrases if phrase.command.intent is not Intent.YES]
    # "Yes, and slower" asks for two things, where "no, slower" asks for one.
    mere = (Intent.NO,) if joined and topic in _YES_OR_NO else ANSWERS
    main = [
        phrase
        for phrase in phrases
        if (phrase.command.intent not in mere or particulars(phrase.command))
        and (joined or not shape.is_lead_up(phrase.words))
    ]
    weighty = [phrase for phrase in phrases if phrase.command.intent not in FLOW]
    last = phrases[-1].command.intent
    return main or weighty or [phrase for phrase in phrases if phrase.command.intent is last]


def _merged(commands: list[Command]) -> Command | None:
    """With the particulars of them all. None if two of them differ in one."""
    first = commands[0]
    found: dict[str, Any] = {}
    if first.intent in _OF_PEOPLE:
        people = list(dict.fromkeys(name for each in commands for name in each.players))
        found = {"player": people[0], "more_players": tuple(people[1:])} if people else {}
    pooled = {*found, "tokens"}
    for command in commands:
        for name, value in particulars(command).items():
            if found.setdefault(name, value) != value and name not in pooled:
                return None
    return replace(first, **found)
