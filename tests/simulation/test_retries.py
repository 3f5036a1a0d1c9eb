import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

from bot.game.rules import CLASSIC
from bot.session.ports import Trouble, Undelivered
from bot.session.reveal import Reveal
from bot.session.shared.painter import Painter
from tests.simulation.machine import VirtualLoop
from tests.support.pure_table import PureTable


def test_taps_on_a_refused_table_do_not_use_up_its_retries():
    shown, channel = [], SimpleNamespace(is_open=False)

    async def send(frame, answer=None):
        if not channel.is_open:
            raise Undelivered(Trouble.REFUSED)
        shown.append(frame.view)

    async def play():
        sender = Mock(send=send, respond=send, move_wanted=False)
        tasks = SimpleNamespace(start=asyncio.create_task)
        painter = Painter("here", sender, Mock(), Reveal(), tasks, lambda trouble: None)
        painter.view = PureTable(CLASSIC).view()
        for _ in range(5):
            await painter.paint_for_click(SimpleNamespace(answered=False))
            await asyncio.sleep(1)
        channel.is_open = True
        await asyncio.sleep(60)
        assert shown == [painter.view]

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        runner.run(play())
