"""Ask PulseAudio or PipeWire which devices it has, and which one a stream is attached to."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from voicecaller.audio.routes import Role, Route, ServerDevice

POLL_SECONDS = 0.4  # Well under the shortest gap between two calls.
DUMMY_SINK = "auto_null"  # Both servers make this when the last speaker goes.
VARIABLES = {"microphone": "PULSE_SOURCE", "speaker": "PULSE_SINK"}  # These choose a device.


def server_devices(role: Role) -> list[ServerDevice]:
    """Empty if there is no server."""
    with suppress(_NoServerError), _server() as server:
        return list(_devices(server, role).values())
    return []


def follow_route(
    role: Role, process: int, ended: threading.Event, report: Callable[[Route | None], None]
) -> None:
    """Report where that process's stream is attached, again and again. None: not to a server."""
    with suppress(_NoServerError), _server() as server:
        while not ended.is_set():
            report(_route(server, role, process))
            ended.wait(POLL_SECONDS)
    report(None)


class _NoServerError(Exception):
    pass


@contextmanager
def _server() -> Iterator[Any]:
    if sys.platform != "linux":
        raise _NoServerError
    try:
        import pulsectl
    except OSError as error:  # No libpulse, as with bare ALSA.
        raise _NoServerError from error
    server = pulsectl.Pulse("voicecaller", connect=False)
    try:
        server.connect(autospawn=False)  # Given a timeout, it always takes that long.
        yield server
    except (pulsectl.PulseError, pulsectl.PulseDisconnected) as error:
        raise _NoServerError from error
    finally:
        server.close()


def _route(server: Any, role: Role, process: int) -> Route | None:
    listens = role == "microphone"
    # The client is asked, since a stream through PipeWire's ALSA plugin names no process.
    clients = {
        client.index
        for client in server.client_list()
        if client.proplist.get("application.process.id") == str(process)
    }
    for stream in server.source_output_list() if listens else server.sink_input_list():
        if stream.client in clients:
            devices = _devices(server, role)
            if device := devices.get(stream.source if listens else stream.sink):
                return Route(device, tuple(devices.values()))
    return None


def _devices(server: Any, role: Role) -> dict[int, ServerDevice]:
    sinks = {sink.index: sink for sink in server.sink_list()}
    if role == "speaker":
        return {index: _described(sink, sink) for index, sink in sinks.items()}
    return {
        source.index: _described(source, sinks.get(source.monitor_of_sink))
        for source in server.source_list()
    }


def _described(device: Any, sink: Any) -> ServerDevice:
    """`sink` is the device itself, or the one whose monitor it is, or None."""
    maker = f"{sink.driver} {sink.proplist.get('factory.name')}" if sink else ""
    return ServerDevice(
        name=device.name,
        title=device.description,
        monitor_of=sink.name if sink and sink is not device else None,
        virtual="null" in maker,
        dummy=bool(sink and sink.name == DUMMY_SINK),
        plugged_in=not (device.port_active and device.port_active.available == "no"),
    )
