"""Renders each table in its chosen style, and falls back from the felt picture to cards."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from bot.game.rules import Look
from bot.game.table.view import DealtView
from bot.pictures.labels import MOST_HANDS_ON_THE_FELT, Scene
from bot.session.ports import Frame, Trouble, Undelivered
from bot.ui.discord.emojis import Deck
from bot.ui.discord.failures import InvalidBody
from bot.ui.layout.components import Layout, Picture
from bot.ui.table import felt
from bot.ui.table.message import round_in, table_message
from bot.ui.table.style import SPOKEN, TERSE, Style

log = logging.getLogger(__name__)

T = TypeVar("T")
Request = Callable[[Layout], Awaitable[T]]

LONGEST_QUEUE = 8  # About a tenth of a second of drawing.
REST_SECONDS = 600  # How long a channel goes without pictures after Discord refuses one.


class TableRenderer:
    """Builds a table's message, draws the felt if it is wanted, and sends the result."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        # The felt has its own thread, because in the worker it would wait for the solver.
        self._easel = ThreadPoolExecutor(1, "felt")
        self._queued = 0
        self._resting: dict[int, float] = {}

    def styles(self, look: Look) -> tuple[Style, ...]:
        """The ways that cards can be written right now, best first."""
        return (SPOKEN, TERSE) if look == "words" else self._deck.styles

    async def send_table(
        self, frame: Frame, channel_id: int, request: Request[T], *, may_upload: bool = True
    ) -> T:
        """Build the message for a frame, and send it with `request`."""
        view = frame.view
        wanted = view.look == "felt" and may_upload and not frame.moved_to
        compose = partial(table_message, frame, self.styles(view.look))
        return await self.send(round_in(frame) if wanted else None, channel_id, compose, request)

    async def send(
        self,
        dealt: DealtView | None,
        channel_id: int,
        compose: Callable[[Picture | None], Layout],
        request: Request[T],
    ) -> T:
        """Compose and send a message, with a picture of `dealt` if possible.

        If Discord refuses the picture, the message is sent again without it, and the channel gets
        no pictures for `REST_SECONDS`.
        """
        picture = await self._picture(dealt) if dealt and not self._is_resting(channel_id) else None
        if not picture:
            return await request(compose(None))
        try:
            return await request(compose(picture))
        except (InvalidBody, Undelivered) as error:
            if isinstance(error, Undelivered) and error.trouble is not Trouble.REFUSED:
                raise
            refusal = str(error)
        sent = await request(compose(None))  # If this fails too, the picture was not to blame.
        log.warning("channel=%d: showing cards, as the felt was refused: %s", channel_id, refusal)
        self._resting[channel_id] = asyncio.get_running_loop().time() + REST_SECONDS
        return sent

    def close(self) -> None:
        self._easel.shutdown(wait=False, cancel_futures=True)

    def _is_resting(self, channel_id: int) -> bool:
        now = asyncio.get_running_loop().time()
        self._resting = {each: until for each, until in self._resting.items() if until > now}
        return channel_id in self._resting

    async def _picture(self, dealt: DealtView) -> Picture | None:
        scene = felt.scene_of(dealt)
        if self._queued >= LONGEST_QUEUE or len(scene.hands) > MOST_HANDS_ON_THE_FELT:
            return None
        self._queued += 1
        try:
            data = await asyncio.get_running_loop().run_in_executor(self._easel, _draw, scene)
        except Exception as error:
            # Showing the table matters more than showing its picture.
            log.error("Could not draw the felt", exc_info=error)
            return None
        finally:
            self._queued -= 1
        return Picture("table.jpg", data, felt.description(dealt))


def _draw(scene: Scene) -> bytes:
    from bot.pictures.felt.draw import draw  # So that a bot with no felt never loads Pillow.

    return draw(scene)
