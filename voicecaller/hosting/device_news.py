"""Say which microphone and speaker are in use: the first time, and whenever they change."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from voicecaller.audio.devices import Devices
from voicecaller.audio.link import InUse

LONGEST_TITLE = 80


class _Known(BaseModel):
    version: Literal[1] = 1
    titles: dict[str, str] = {}
    real_microphone: str | None = None  # The sound server's name, unless it was a monitor.


class DeviceNews:
    """Losing its file costs only one more announcement."""

    def __init__(self, home: Path, notify: Callable[[str], None]) -> None:
        self._path, self._notify = home / "devices.json", notify
        self._known = _Known()
        with suppress(OSError, ValidationError):
            self._known = _Known.model_validate_json(self._path.read_bytes())
        self._seen: object = None
        self._speaker: InUse | None = None  # The last that served this evening.
        self._warned = False

    @property
    def last_microphone(self) -> str | None:
        return self._known.real_microphone

    def update(self, devices: Devices) -> str | None:
        """Returns the news that must hold the draw: the table may not hear the new speaker."""
        if (in_use := devices.in_use) == self._seen:
            return None
        fallback = None
        self._seen, known = in_use, self._known.model_copy(deep=True)
        for role, device in in_use.items():
            title = "".join(filter(str.isprintable, device.title[:LONGEST_TITLE]))
            if role == "speaker" and self._speaker and device.replaces(self._speaker):
                fallback = f"The speaker has gone, so I am speaking through {title}."
            elif known.titles.get(role) != title:
                self._notify(f"The {role} is {'now ' if role in known.titles else ''}{title}.")
            known.titles[role] = title
        self._speaker = in_use.get("speaker", self._speaker)
        if microphone := in_use.get("microphone"):
            source = microphone.on_server
            known.real_microphone = source.name if source and source.real else None
        if (warning := devices.warning) and not self._warned:
            self._warned = True
            self._notify(warning)
        if known != self._known:
            self._known = known
            with suppress(OSError):
                self._path.write_text(known.model_dump_json(), encoding="utf-8")
        return fallback
