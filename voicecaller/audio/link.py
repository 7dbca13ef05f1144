"""Keeps one sound device connected through `stream_process.py`, and says why when it cannot."""

import os
import queue
import re
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from voicecaller.audio import sound_server
from voicecaller.audio.connection import Connection, Report
from voicecaller.audio.routes import Role, Route, ServerDevice, is_lost
from voicecaller.audio.stream_process import BACKLOG_BLOCKS

RETRY_SECONDS = 1.0
ROUTE_SECONDS = 1.0  # A sound server that takes longer to answer is heard out later.
NAMES_SPOKEN = 6
SERVER_DOOR = "pulse"  # The one PortAudio device that leads to any of a sound server's.
GENERAL_NAMES = (SERVER_DOOR, "pipewire", "default")


class InUse(NamedTuple):
    title: str  # Fit to be spoken.
    on_server: ServerDevice | None = None
    named: bool = False  # The user asked for it, so it is no stand-in for a lost device.
    present: frozenset[str] = frozenset()  # The titles of the server's devices that are plugged in.

    def replaces(self, before: "InUse") -> bool:
        """That one has gone, so nobody chose this one. A general name may be the same device."""
        return before.title not in (self.title, *self.present, *GENERAL_NAMES)


class Link:
    """Connects to a device, and again whenever it is lost.

    `before` is the sound server's name for the device that served last time.
    """

    def __init__(self, role: Role, name: str | None, before: str | None = None) -> None:
        self._role = role
        self._name = (name or "").strip() or None
        self._before = before
        self._closed = threading.Event()
        self._unplugged = False
        self._attempt: Connection | None = None
        self._trouble = self._describe("stalled")
        self.connection: Connection | None = None  # Set only while sound is flowing.
        self.in_use: InUse | None = None
        self.tried = threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        return None if self.connection else self._trouble

    def close(self) -> None:
        self._closed.set()
        if self._attempt:
            self._attempt.close()
        self._thread.join(1)

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            with suppress(OSError):  # No process could be started this time.
                self._connect()
            self.tried.set()
            self._closed.wait(RETRY_SECONDS)

    def _connect(self) -> None:
        """A name is looked for among PortAudio's devices, then among the sound server's."""
        cause, names = self._follow(Connection(self._role, self._name), None)
        if cause == "missing" and self._name:
            devices = sound_server.server_devices(self._role)
            wanted = _matching(self._name, devices)
            if wanted and SERVER_DOOR in names:
                choice = {sound_server.VARIABLES[self._role]: wanted}
                cause, _ = self._follow(Connection(self._role, SERVER_DOOR, choice), wanted)
            elif wanted:
                cause = "plugin"
            names += [each.title for each in devices if each.real]
        self._trouble = self._describe(cause, names)

    def _follow(self, attempt: Connection, wanted: str | None) -> tuple[str, list[str]]:
        """Pass the sound on for as long as it flows. Returns why it ended, and other devices."""
        self._attempt = attempt
        cause = "stalled"
        names: list[str] = []
        lost = threading.Event()
        try:
            for message in attempt.messages():
                match message:
                    case "failed", cause, names:
                        break
                    case "opened", rate, channels, title:
                        attempt.rate, attempt.channels, attempt.title = rate, channels, title
                    case "block", number, origin, content:
                        if not self.connection:
                            self._watch_route(attempt, wanted, lost)
                        if lost.is_set() or self._unplugged:
                            # A stream that opened on a stand-in keeps its lag when it is moved,
                            # so the first one to reach the device again is not used either.
                            cause, self._unplugged = "unplugged", lost.is_set()
                            break
                        attempt.origin = origin
                        attempt.reports.put(Report(number, content))
                        if attempt.reports.qsize() > BACKLOG_BLOCKS:
                            with suppress(queue.Empty):
                                attempt.reports.get_nowait()
                        self.connection = attempt
                        self.tried.set()
                if self._closed.is_set():
                    break
        finally:
            if self.connection:
                self._trouble = self._describe(cause)
            self.connection = None
            attempt.reports.put(None)
            attempt.close()
        return cause, names

    def _watch_route(self, attempt: Connection, wanted: str | None, lost: threading.Event) -> None:
        """Waits for the first answer, so that a stand-in never passes for the device."""
        self.in_use = None
        answered = threading.Event()
        # An ALSA name of the user's own can lead to any device of the server.
        own_alias = bool(self._name and not wanted and attempt.title not in GENERAL_NAMES)
        asked = wanted or os.environ.get(sound_server.VARIABLES[self._role])

        def judge(route: Route | None) -> None:
            if attempt.ended.is_set():
                return
            if not route:
                self.in_use = self.in_use or InUse(_spoken(attempt.title))
            else:
                device = route.device
                named = device.name == asked or (own_alias and self._before in (None, device.name))
                if (wanted and not named) or is_lost(route, self._before, named):
                    lost.set()
                else:
                    self._before = device.name
                    present = frozenset(each.title for each in route.present if each.plugged_in)
                    self.in_use = InUse(device.title, device, named, present)
            answered.set()

        follow = partial(sound_server.follow_route, self._role, attempt.pid, attempt.ended, judge)
        threading.Thread(target=follow, daemon=True).start()
        answered.wait(ROUTE_SECONDS)

    def _describe(self, cause: str, names: list[str] | None = None) -> str:
        role = self._role
        if cause == "library":
            remedy = (
                "Install the package libportaudio2."
                if sys.platform == "linux"
                else "Install voicecaller again."
            )
            return f"The {role} needs the PortAudio library, which is missing. {remedy}"
        if cause == "plugin":
            return (
                f"Choosing the {role} by name needs ALSA's pulse plugin, which is missing. "
                "Install the package libasound2-plugins."
            )
        if cause == "system":
            return (
                f"The sound system will not start, so there is no {role}. "
                "Start the sound server, or restart the computer."
            )
        if cause == "unplugged":
            return f"The {role} is unplugged. Plug it in, or choose another in the sound settings."
        if cause == "stalled":
            return f"The {role} is not responding. Check its cable, or plug it in again."
        if cause == "refused":
            return f"The {role} will not open. Close other programs that use it, or choose another."
        if self._name is None:
            return f"I cannot find a {role}. Plug one in, or check the sound settings."
        spoken = list(dict.fromkeys(map(_spoken, names or [])))
        choice = f", or choose from: {', '.join(spoken[:NAMES_SPOKEN])}" if spoken else ""
        return f"I cannot find a {role} named {self._name}. Plug it in{choice}."


def device_names() -> tuple[list[str], list[str]]:
    """The microphones and the speakers that are there now."""

    def with_servers(role: Role, names: list[str]) -> list[str]:
        if SERVER_DOOR in names:
            names += [each.title for each in sound_server.server_devices(role) if not each.dummy]
        return list(dict.fromkeys(names))

    connection = Connection("list", None)
    try:
        match list(connection.messages()):
            case [("names", microphones, speakers)]:
                return with_servers("microphone", microphones), with_servers("speaker", speakers)
        return [], []
    finally:
        connection.close()


def _matching(name: str, devices: list[ServerDevice]) -> str | None:
    """A monitor bears its speaker's name, so it must be asked for as a monitor."""
    name = name.casefold()
    usable = [each for each in devices if not each.monitor_of or "monitor" in name]
    labels = {each.name: (each.name.casefold(), each.title.casefold()) for each in usable}
    whole = [device for device, known in labels.items() if name in known]
    part = [device for device, known in labels.items() if any(name in each for each in known)]
    return next(iter(whole or part), None)


def _spoken(name: str) -> str:
    """ALSA ends a name with an address such as "(hw:1,0)", which is no use when spoken."""
    return re.sub(r"\s*\(hw:.*\)", "", name)
