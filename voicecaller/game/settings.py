"""The table's preferences. Each description is also the comment in the settings file."""

from typing import Annotated, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
)

from voicecaller.phrases.names import sayable, sound_alike
from voicecaller.rules.layouts import LAYOUTS

MOST_PLAYERS = 50
LONGEST_NAME = 40
DECIBELS_PER_VOLUME_STEP = 3
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)
]
Pace = Annotated[float, Field(ge=1, le=60)] | Literal["manual"]
Winners = Annotated[int, Field(ge=1, le=MOST_PLAYERS)] | Literal["all"]


class NameProblemError(ValueError):
    pass


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    pace: Pace = Field(
        default=8.0, description='Seconds of quiet after each call, 1 to 60, or "manual"'
    )
    volume: int = Field(default=8, ge=1, le=10, description="1 to 10")
    speech_rate: int = Field(
        default=100, ge=50, le=200, description="Per cent of normal, 50 to 200"
    )
    double_calls: bool = Field(default=True, description="Follow each number with its digits")
    say_twice: bool = Field(default=False, description="Say each whole call twice")
    cue_words: bool = Field(default=False, description="Add a cue word to the letters B and G")
    chime: bool = Field(default=False, description="Ring a bell before each call")
    nicknames: bool = Field(default=False, description="Add the traditional nicknames in 90-ball")
    hints: bool = Field(
        default=False, description="Announce known cards that have won or have one to go"
    )
    spot_winners: bool = Field(
        default=False, description="Stop and announce a known card as soon as it wins"
    )
    card_sound: bool = Field(
        default=True, description="Play a short sound after a ball on the host's own card"
    )
    check_table: bool = Field(
        default=False, description="After a long silence, ask whether the table is still there"
    )
    skip_unused: bool = Field(
        default=False, description="Leave out the columns that the pattern cannot use"
    )
    winners: Winners = Field(
        default=1,
        description=f'Play on until so many cards have won, 1 to {MOST_PLAYERS}, or "all"',
    )
    also_in: str = Field(
        default="",
        pattern=r"^([a-z]{2,3}(-[a-z0-9]{2,10}){0,3})?$",
        description='Repeat each call in this language, such as "es"; empty is none',
    )
    game: str = Field(
        default="", description='Such as "90"; empty is 75-ball, or that of the cards'
    )
    cage: bool = Field(default=False, description="A person draws real balls and says them")
    take_turns: bool = Field(default=False, description="Players take turns to draw from the cage")
    cards: tuple[str, ...] = Field(default=(), description="Known cards, as last given to --cards")
    players: tuple[Name, ...] = Field(
        default=(), max_length=MOST_PLAYERS, description='Different names, such as ["Ann", "Bob"]'
    )
    host: Name | Literal[""] = Field(default="", description="The host's own name; it may be empty")
    voice: str = Field(
        default="", description="A name that `voicecaller doctor` lists; empty is default"
    )
    microphone: str = Field(
        default="", description="Any part of its name; empty is the default one"
    )
    speaker: str = Field(default="", description="Any part of its name; empty is the default one")

    @property
    def gain(self) -> float:
        return 10 ** ((self.volume - 10) * DECIBELS_PER_VOLUME_STEP / 20)

    @field_validator("pace", "winners", "also_in", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("game", mode="before")
    @classmethod
    def _known_game(cls, value: object) -> str:
        if (name := str(value).strip().lower()) not in ("", *LAYOUTS):
            raise ValueError("there is no such game")
        return name

    @field_validator("players", mode="before")
    @classmethod
    def _from_commas(cls, value: object) -> object:
        return list(filter(str.strip, value.split(","))) if isinstance(value, str) else value

    @field_validator("players")
    @classmethod
    def _different(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if len({name.casefold() for name in names}) < len(names):
            raise ValueError("two players have the same name")
        if not all(name.isprintable() for name in names):
            raise ValueError("a name holds a control character")
        if unsayable := [name for name in names if not sayable(name)]:
            raise NameProblemError(f"The name {unsayable[0]} cannot be said.")
        if alike := sound_alike(names):
            raise NameProblemError(f"The names {' and '.join(alike)} sound alike. Change one.")
        return names


def name_problem(error: ValidationError) -> str | None:
    """What to tell the user, if it was the sound of a name that would not do."""
    cause = error.errors()[0].get("ctx", {}).get("error")
    return str(cause) if isinstance(cause, NameProblemError) else None
