"""A theme's items on the board: their pictures, and the one that is still being guessed."""

import asyncio
import re
from dataclasses import dataclass
from functools import lru_cache

from aiohttp import web

from voicecaller.board.access import HEADERS, refusal
from voicecaller.errors import UserError
from voicecaller.files.theme_media import as_jpeg
from voicecaller.game.events import Call, Report, Said
from voicecaller.game.state import State
from voicecaller.rules.layouts import LAYOUTS
from voicecaller.rules.themes import MOST_ITEMS, Item
from voicecaller.speech.themed import THEMED

PICTURES = "items/"
PIXELS = 1000
_shrunk = lru_cache(maxsize=MOST_ITEMS)(as_jpeg)


async def picture(path: str) -> web.Response:
    """A browser names a game and a ball, and never a file."""
    found = re.fullmatch(rf"{PICTURES}([\w-]+)/([0-9]{{1,3}})", path)
    item = LAYOUTS[found[1]].item(int(found[2])) if found and found[1] in LAYOUTS else None
    if not (item and item.picture):
        return refusal(404, "The board has no such picture.")
    try:
        body = await asyncio.to_thread(_shrunk, item.picture, PIXELS)
    except UserError:
        return refusal(404, "That picture has gone, or cannot be read.")
    # Otherwise it would flicker each time that a card is drawn.
    headers = HEADERS | {"Cache-Control": "private, max-age=3600"}
    return web.Response(body=body, content_type="image/jpeg", headers=headers)


@dataclass
class Secret:
    """The latest item, from its clue or clip until the caller names it."""

    item: Item | None = None

    def follow(self, state: State, event: Report) -> None:
        if isinstance(event, Call):
            item = state.game.item(event.ball)
            self.item = item if item and (item.clue or item.clip) else None
        elif isinstance(event, Said) and self.item:
            is_hint = event.text in (self.item.clue, THEMED["clip"])
            if not is_hint and self.item.name.casefold() in event.text.casefold():
                self.item = None
        if state.checking or not state.in_round:
            self.item = None

    def kept_from(self, state: State) -> State:
        """The state as it was before that call."""
        if not (self.item and state.round):
            return state
        round_ = state.round.model_copy(update={"called": state.round.called[:-1]})
        return state.model_copy(update={"round": round_})
