"""Finishing quests and shopping in the casino."""

from bot.features.rewards import service
from tests.support.casino import components_of, private_message

# The casino's first day has the quest "Start 2 rounds with an ace". This round wins 1.5 bets.
BLACKJACK = "AS 9H KD 7C"


async def finish_a_quest(casino, stack, who):
    """Win 30 with two blackjacks, and return the table."""
    stack(BLACKJACK, BLACKJACK)
    await casino.solo(who, 10)
    return await casino.solo(who, 10)


async def daily(casino, who):
    with casino.patience(12):
        return private_message(await casino.slash(who, "daily"))


async def profile(casino, who, **options):
    with casino.patience(12):
        return private_message(await casino.slash(who, "profile", **options))


async def tap(casino, who, message, label):
    with casino.patience(12):
        return await casino.tap(who, message, label)


async def shop(casino, who):
    return private_message(await tap(casino, who, await profile(casino, who), "Shop"))


def choices(message):
    """The labels of all of a message's menu options, each with its menu and the option itself."""
    menus = (each for each in components_of(message) if "options" in each)
    return {option["label"]: (menu, option) for menu in menus for option in menu["options"]}


async def choose(casino, who, message, label):
    menu, option = choices(message)[label]
    with casino.patience(12):
        return await who.select(message, [option["value"]], custom_id=menu["custom_id"])


async def preview(casino, who, label):
    page = await shop(casino, who)
    await choose(casino, who, page, label)
    return page


async def buy(casino, who, label):
    page = await preview(casino, who, label)
    await tap(casino, who, page, "Buy")
    return page


async def progress(casino, who):
    return (await casino.bot.engine.read(service.profile, casino.guild.id, who.id, who.id)).progress
