"""Tell a lost device from a chosen one, by where a sound server has attached the stream.

A server raises no error when a device is unplugged. It moves the stream to whatever is left: for
a microphone a speaker's monitor, and for a speaker a dummy. But some people choose such devices.
"""

from dataclasses import dataclass
from typing import Literal

Role = Literal["microphone", "speaker"]


@dataclass(frozen=True)
class ServerDevice:
    name: str
    title: str
    monitor_of: str | None = None  # The speaker whose sound this "microphone" repeats.
    virtual: bool = False  # A null sink, or its monitor.
    dummy: bool = False  # The null sink that the server itself made, or its monitor.
    plugged_in: bool = True  # False for a socket that is known to be empty.

    @property
    def real(self) -> bool:
        return self.plugged_in and not (self.monitor_of or self.virtual or self.dummy)


@dataclass(frozen=True)
class Route:
    device: ServerDevice
    present: tuple[ServerDevice, ...]  # Every device of its kind, itself included.


def is_lost(route: Route, before: str | None, named: bool) -> bool:
    """`before` is the device that last served, and `named` says the user asked for this one."""
    device = route.device
    if named or device.real:
        return False
    if device.dummy:
        return True
    if device.monitor_of and not device.virtual:
        # The server falls back on a monitor only when there is no microphone at all.
        return not any(each.real for each in route.present)
    # It was like this from the start, or someone moved the stream from a device that still works.
    still_there = {device.name, *(each.name for each in route.present if each.plugged_in)}
    return before is not None and before not in still_there
