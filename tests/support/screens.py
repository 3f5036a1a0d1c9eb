"""Every kind of frame that a table shows."""

from contextlib import suppress

from msgspec.structs import replace

from bot.game.refusals import Refusal
from bot.game.rules import CLASSIC, Rules
from bot.game.table.commands import BeginHome, JoinHome, OpenHome
from bot.game.table.modes.home import Terms
from bot.game.table.notices import News, Notice
from tests.support.pure_table import PEOPLE, PureTable, some_command


def frames(variant):
    for seed, turns in enumerate(("in-order", "together") * 2):
        game = PureTable(Rules(variant=variant, turns=turns), seed=seed)
        if seed > 1:
            game.do(OpenHome(PEOPLE[0], Terms(1000_00, 4, PEOPLE[1] if seed % 2 else None, 2)))
            for person in PEOPLE[1:4]:
                game.do(JoinHome(person))
            yield game.frame()
            game.do(BeginHome(PEOPLE[0]))
        for _ in range(300):
            with suppress(Refusal):
                game.do(some_command(game, idle=False))
                yield game.frame()
    frame = game.frame()
    for news in News:
        before = replace(CLASSIC, decks=1, peek=False) if news is News.RULES_CHANGED else None
        notice = Notice(news, 0, () if before else tuple(PEOPLE[:2]), before)
        yield frame._replace(view=replace(frame.view, notices=(notice,)))
