"""settings.toml: read kindly, and changed without losing what the user wrote in it."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from voicecaller.errors import UserError
from voicecaller.files.text import read_text, set_aside, write_atomically
from voicecaller.game.settings import Settings, name_problem

VERSION = 1
SIZE_LIMIT = 100_000


class SettingsFile:
    def __init__(self, home: Path) -> None:
        self.path = home / "settings.toml"
        self.problems: list[str] = []
        """What `load` could not use. The evening goes on with defaults in its place."""

    def load(self) -> Settings:
        self.problems = []
        try:
            written = tomllib.loads(self._text())
        except UserError as error:
            self.problems.append(str(error))
            return Settings()
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            self.problems.append(f"The settings file is damaged, so defaults are in use: {error}.")
            return Settings()
        usable = {}
        for key, value in written.items():
            name = _field_name(key)
            if name == "version":
                if str(value) != str(VERSION):
                    self.problems.append("The settings file is from another voicecaller version.")
            elif name not in Settings.model_fields:
                self.problems.append(f"The settings file has an unknown setting, {key}.")
            else:
                try:
                    usable[name] = getattr(Settings.model_validate({name: value}), name)
                except ValidationError as error:
                    wanted = Settings.model_fields[name].description
                    why = name_problem(error) or f"It takes: {wanted}."
                    self.problems.append(f"The settings file has a bad {key}. {why}")
        return Settings.model_validate(usable)

    def save(self, changes: Mapping[str, object]) -> None:
        """Change only these, so that a flag given for one run is not kept. Raises OSError."""
        import tomlkit  # Not needed for the first words, which should come quickly.

        try:
            text = self._text()
            document = tomlkit.parse(text)
        except (UserError, tomlkit.exceptions.TOMLKitError):
            set_aside(self.path)
            text, document = "", tomlkit.document()
        if not text.strip():
            document["version"] = VERSION
            for name, field in Settings.model_fields.items():
                document.add(tomlkit.nl()).add(tomlkit.comment(str(field.description)))
                document[name] = _plain(field.default)
        for name, value in changes.items():
            key = next((key for key in document if _field_name(key) == name), name)
            document[key] = _plain(value)
        write_atomically(self.path, document.as_string())

    def _text(self) -> str:
        if not os.path.exists(self.path):
            return ""
        return read_text(self.path, "settings file", SIZE_LIMIT).replace("\u00a0", " ")


def _field_name(key: str) -> str:
    return key.lower().replace("-", "_")


def _plain(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return list(value) if isinstance(value, tuple) else value
