"""Serve the board from a thread of its own, so that no browser can hold the game up."""

import asyncio
import json
import logging
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files

from aiohttp import web

from voicecaller.board import buttons, items, network
from voicecaller.board.access import HEADERS, Access, refusal
from voicecaller.board.invitation import print_invitation, qr_picture
from voicecaller.board.photos import Photos
from voicecaller.board.view import View
from voicecaller.game.events import Report
from voicecaller.game.inputs import CardOffered, Notice, Pressed, Table
from voicecaller.game.state import State

KINDS = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
PULSE_SECONDS = 3.0  # The page takes a longer silence for a lost link; see link.js.
STALL_SECONDS = 20.0  # A browser that takes or answers nothing for this long is dropped.
MOST_BROWSERS = 100
MOST_PRESSES = 8  # Waiting for the game to take them.
LONGEST_MESSAGE = 512
GOODBYE_SECONDS = 0.5  # For the last view to go out.

# A stray or broken request must not print a traceback over the game's own output.
log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())


class Board:
    """The game's thread calls the public methods. All the others run on the board's."""

    def __init__(self, state: State, table: Table, port: int | None, key: str | None) -> None:
        """With a key, the board is shared with the network."""
        share = key is not None
        self._view = View(state, table)
        self._access = Access(key)
        self._files = {
            file.name.removeprefix("index.html"): (file.read_bytes(), KINDS[ending])
            for file in (files(__package__) / "page").iterdir()
            if (ending := file.name.rpartition(".")[2]) in KINDS
        }
        self._socket = network.listen(port, share)
        ending = f":{self._socket.getsockname()[1]}{self._access.root}"
        links = [f"http://{at}{ending}" for at in (network.home_addresses() if share else ())]
        self.url = links[0] if links else f"http://{network.LOOPBACK}{ending}"
        if share:
            print_invitation(links)
            self._files["qr.svg"] = (qr_picture(self.url), "image/svg+xml")

        self._presses: deque[Pressed] = deque(maxlen=MOST_PRESSES)
        self._from_photos: deque[CardOffered | Notice] = deque()
        self._photos = Photos(self._from_photos.append)
        self._browsers: set[asyncio.Event] = set()  # Each is set when its browser is behind.
        self._message: str | None = None
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="board", daemon=True)
        self._thread.start()

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._follow, t, state, tuple(events))

    def show_hearing(self, can_hear: bool) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._follow_hearing, can_hear)

    def pressed(self) -> list[Pressed | CardOffered | Notice]:
        """All that browsers have given the game since it last asked."""
        queues = (self._presses, self._from_photos)
        return [queue.popleft() for queue in queues for _ in range(len(queue))]

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(timeout=2)

    def _run(self) -> None:
        self._loop.set_exception_handler(lambda _, context: log.error("%s", context))
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = web.Server(self._answer, logger=log, access_log=None, handler_cancellation=True)
        runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        await self._closing.wait()
        await self._say_goodbye()
        for connection in server.connections:
            if connection.transport:  # A polite close would wait for a stalled browser.
                connection.transport.abort()
        await runner.cleanup()

    async def _say_goodbye(self) -> None:
        """So that a page can tell a caller that has stopped from a link that has dropped."""
        self._view.stopped = True
        self._changed()
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                while any(behind.is_set() for behind in self._browsers):
                    await asyncio.sleep(0.01)

    def _follow(self, t: float, state: State, events: Sequence[Report]) -> None:
        self._view.follow(t, state, events)
        self._changed()

    def _follow_hearing(self, can_hear: bool) -> None:
        self._view.can_hear = can_hear
        self._changed()

    def _changed(self) -> None:
        self._message = None
        for behind in self._browsers:
            behind.set()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        access = self._access
        if not access.is_ours(request.headers.get("Host", ""), request.headers.get("Origin")):
            return refusal(403, "Open the board by the link that voicecaller printed.")
        if not access.has_key(request.path):
            return refusal(403, "This link is old or incomplete. Scan the caller's code again.")
        if request.method == "POST" and request.path == f"{access.root}photo":
            return await self._photos.receive(request)
        if request.method not in ("GET", "HEAD"):
            return refusal(405, "The board takes no such request.")
        if f"{request.path}/" == access.root:
            return web.Response(status=307, headers={**HEADERS, "Location": access.root})
        path = request.path.removeprefix(access.root)
        if path == "live":
            return await self._attend(request)
        if path.startswith(items.PICTURES):
            return await items.picture(path)
        if path not in self._files:
            return refusal(404, "The board has no such page.")
        body, kind = self._files[path]
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=HEADERS)

    async def _attend(self, request: web.BaseRequest) -> web.StreamResponse:
        if len(self._browsers) >= MOST_BROWSERS:
            return refusal(503, "Too many browsers have the board open.")
        link = web.WebSocketResponse(
            heartbeat=STALL_SECONDS, max_msg_size=LONGEST_MESSAGE, compress=False
        )
        await link.prepare(request)
        behind = asyncio.Event()
        behind.set()
        self._browsers.add(behind)
        sending = asyncio.create_task(self._keep_current(request, link, behind))
        try:
            async for message in link:
                text = message.data if isinstance(message.data, str) else ""
                if press := buttons.press(text, self._view.state):
                    self._presses.append(press)
        finally:
            self._browsers.discard(behind)
            sending.cancel()
        return link

    async def _keep_current(
        self, request: web.BaseRequest, link: web.WebSocketResponse, behind: asyncio.Event
    ) -> None:
        """Nothing queues up for a slow browser: it gets the newest view when it is ready."""
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PULSE_SECONDS):
                        await behind.wait()
                message = self._newest() if behind.is_set() else ""
                behind.clear()
                async with asyncio.timeout(STALL_SECONDS):
                    await link.send_str(message)
        except Exception:
            # Whatever the cause, the page must say that it is cut off, not show an old call.
            log.exception("A browser was dropped")
            if request.transport:
                request.transport.abort()

    def _newest(self) -> str:
        if self._message is None:
            link = self.url if self._access.shared else None
            self._message = json.dumps({**self._view.snapshot(), "invitation": link})
        return self._message
