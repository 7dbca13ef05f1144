"""Take a picture from a phone, and hand the game the cards in it. The picture is never stored."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future

from aiohttp import web

from voicecaller import photo
from voicecaller.board.access import HEADERS, refusal
from voicecaller.board.grids import Json
from voicecaller.errors import UserError
from voicecaller.game.inputs import CardOffered, Notice

LIMITS: Json = {"most_bytes": photo.MOST_BYTES, "too_big": photo.TOO_BIG}
STALL_SECONDS = 20.0  # An upload that stops for this long gives up its turn.


class Photos:
    def __init__(self, tell_game: Callable[[CardOffered | Notice], None]) -> None:
        self._tell_game = tell_game
        self._turn = threading.Lock()  # One picture at a time, to bound the memory.

    async def receive(self, request: web.BaseRequest) -> web.Response:
        """The reply comes when the picture has been read."""
        if (request.content_length or 0) > photo.MOST_BYTES:
            return refusal(413, photo.TOO_BIG)
        if not self._turn.acquire(blocking=False):
            return refusal(429, "The last picture is still being read. Try again in a moment.")
        try:
            picture = await _body(request)
        except BaseException:
            self._turn.release()
            raise
        reply: Future[web.Response] = Future()
        reply.set_running_or_notify_cancel()  # The reading goes on even if the phone leaves.
        # Not the loop's own executor, for which quitting would have to wait.
        threading.Thread(target=self._read, args=(picture, reply), daemon=True).start()
        return await asyncio.wrap_future(reply)

    def _read(self, picture: bytes, reply: Future[web.Response]) -> None:
        answer = refusal(500, "The picture could not be read.")
        try:
            self._tell_game(Notice("Reading the picture."))
            reading = photo.read_picture(picture)
            for sentence in reading.left_out:
                self._tell_game(Notice(sentence))
            for each in reading.cards:
                self._tell_game(CardOffered(each.card, each.doubts))
            answer = web.Response(status=204, headers=HEADERS)
        except UserError as error:
            self._tell_game(Notice(str(error)))
            answer = refusal(422, str(error))
        finally:
            self._turn.release()
            reply.set_result(answer)


async def _body(request: web.BaseRequest) -> bytes:
    picture = bytearray()
    try:
        while part := await asyncio.wait_for(request.content.readany(), STALL_SECONDS):
            picture += part
            if len(picture) > photo.MOST_BYTES:
                raise web.HTTPRequestEntityTooLarge(
                    photo.MOST_BYTES, len(picture), text=photo.TOO_BIG, headers=HEADERS
                )
    except TimeoutError:
        text = "The picture stopped arriving. Try again."
        raise web.HTTPRequestTimeout(text=text, headers=HEADERS) from None
    return bytes(picture)
