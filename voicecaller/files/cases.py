"""Files of cases for `check`: recordings and scripts, each with what must come of it."""

import difflib
import glob
import json
import shlex
import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Strict, ValidationError

from voicecaller.errors import UserError
from voicecaller.files.text import read_text

VERSION = 2  # It only added keys to version 1.
SIZE_LIMIT = 1_000_000
NOT_RECORDINGS = (".toml", ".jsonl", ".json", ".csv", ".png", ".svg", ".pdf", ".xml", ".md")
SPEECH_KEYS = ("says", "never_says")
HEARD_KEYS = ("intents", "numbers", "holds")  # All that `hear` can give.

Pair = Annotated[tuple[int, int], Strict(False)]
Verdict = Annotated[tuple[bool, list[int]], Strict(False)]
Phrases = Annotated[
    list[Annotated[str, Field(pattern=r"[^\W_]")]],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(min_length=1),
]


class Results(BaseModel):
    """What a run gave, or must give. A description is an example, for error messages."""

    model_config = ConfigDict(extra="forbid", strict=True)

    intents: list[str] | None = Field(None, description='["start", "claim"]')
    numbers: list[int] | None = Field(None, description="[4, 17]")
    holds: list[str] | None = Field(None, description='["claim"]')
    calls: list[int] | None = Field(None, description="[4, 17]")
    corrected: list[Pair] | None = Field(None, description="[[11, 12]]")
    verdicts: list[Verdict] | None = Field(None, description="[[false, [62]], [true, []]]")
    winners: list[list[str]] | None = Field(None, description='[["Ann", "Bob"]]')
    enrolled: list[list[int]] | None = Field(None, description="[[1, 16, 31, 46, 61, ...]]")


class Case(Results):
    says: Phrases | None = Field(None, description='["That wins"]')
    never_says: Phrases | None = Field(None, description='["Sorry"]')
    more_calls: bool = Field(True, description="false")  # Whether any may follow `calls`.
    file: str | None = Field(None, description='"win.flac"')
    command: Literal["replay", "hear"] = Field("replay", description='"replay" or "hear"')
    options: str | list[str] = Field("", description='"--pace manual"')
    lines: list[object] = Field([], description='[[1, "slt", "Start."]]')  # Only for people.

    @property
    def expected(self) -> dict[str, list[object]]:
        keys = {*Results.model_fields, *SPEECH_KEYS}
        return self.model_dump(mode="json", include=keys, exclude_none=True)

    @property
    def words(self) -> list[str]:
        if isinstance(self.options, list):
            return self.options
        words = shlex.shlex(self.options.replace("\N{NO-BREAK SPACE}", " "), posix=True)
        # A backslash belongs to a Windows path, and an apostrophe or "#" to a name.
        words.whitespace_split, words.escape, words.commenters = True, "", ""
        words.quotes = "\"'" if " '" in self.options or "='" in self.options else '"'
        try:
            return list(words)
        except ValueError:
            raise UserError("Its options open a quotation and do not close it.") from None

    def recording(self, name: str, folder: Path) -> Path:
        if self.file is not None:
            return folder / self.file
        beside = folder.glob(f"{glob.escape(name)}.*") if Path(name).name == name else ()
        found = [p for p in beside if p.stem == name and p.suffix.lower() not in NOT_RECORDINGS]
        if len(found) == 1:
            return found[0]
        names = " and ".join(sorted(path.name for path in found))
        cause = f"It could mean {names}" if found else f"No file in {folder} is named {name}"
        raise UserError(f'{cause}. Say which recording or script to run, as in file = "win.flac".')


def read_cases(path: Path) -> dict[str, Case]:
    """Every case is checked before any is run."""
    try:
        tables = tomllib.loads(read_text(path, "file of cases", SIZE_LIMIT))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"The file of cases {path} is not valid TOML: {error}.") from None
    is_a_case = isinstance(tables.get("version"), dict)
    version = str(VERSION if is_a_case else tables.pop("version", VERSION))
    if version not in map(str, range(1, VERSION + 1)):
        raise UserError(f"{path} has version {version[:20]!r}, which needs a newer voicecaller.")
    if not tables:
        raise UserError(f"{path} has no cases. Each begins with a line such as [win].")
    cases = {}
    for name, table in tables.items():
        try:
            cases[name] = _case(table)
        except UserError as error:
            raise UserError(f"In {path}, {name[:80]!r} {error}") from None
    return cases


def draft_case(recording: Path, results: dict[str, list[object]]) -> str:
    """A file with one case, which expects nothing until someone says what is right."""

    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    lines = [
        f"version = {VERSION}",
        "",
        f"[{toml(recording.stem)}]",
        f"file = {toml(recording.name)}",
        '# This is what happens now. Make the lines that matter right, and take off their "#".',
        *(f"# {key} = {toml(value)}" for key, value in results.items()),
    ]
    return "\n".join(lines) + "\n"


def _case(table: object) -> Case:
    if not isinstance(table, dict):
        raise UserError("is outside any case. Each case begins with a line such as [win].")
    for key in table:
        if key not in Case.model_fields:
            near = difflib.get_close_matches(key.lower(), Case.model_fields, 1)
            hint = f"Did you mean {near[0]}?" if near else f"Use {', '.join(Case.model_fields)}."
            raise UserError(f"has the unknown key {key[:80]!r}. {hint}")
    try:
        case = Case.model_validate(table)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        example = Case.model_fields[key].description
        raise UserError(f"has a wrong value for {key}. Write it as {key} = {example}.") from None
    possible = HEARD_KEYS if case.command == "hear" else (*Results.model_fields, *SPEECH_KEYS)
    if case.calls is None and not case.more_calls:
        raise UserError("has more_calls, which needs the calls before it, as in calls = [4, 17].")
    if not case.expected:
        raise UserError(f"expects nothing. Give it one or more of: {', '.join(possible)}.")
    if beyond := [key for key in case.expected if key not in possible]:
        raise UserError(f"expects {beyond[0]}, but hear plays no game. Use replay.")
    return case
