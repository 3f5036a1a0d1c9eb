"""The pages of rewards in another language, and in a server that has named its currency."""

from bot.features.rewards import profile as pages
from bot.features.rewards.achievements import ACHIEVEMENTS
from bot.features.rewards.items import ITEMS, Outfit
from bot.features.rewards.progress import Progress
from bot.features.rewards.service import Profile
from bot.features.rewards.shop_pages import exhibits
from bot.game.people import Person
from bot.game.stats import Stats
from bot.ui.words.language import speaking
from tests.support.admins import allow
from tests.support.casino import private_message, text_of
from tests.support.pseudo import LOCALE, escapes, pseudo, readable
from tests.support.rewards import choices, choose, daily, finish_a_quest, profile, shop, tap
from tests.support.rows import rows_that_wrap_in_any_language


async def test_no_english_escapes_and_no_row_wraps(foreign, casino, stack):
    alice = casino.alice
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    await casino.admin("language", name=LOCALE)
    casino.env.http_requests.clear()
    await casino.admin("roles sell", role=casino.guild.create_role("Знать"), price="5")
    await finish_a_quest(casino, stack, alice)
    page = await profile(casino, alice)
    front = private_message(await tap(casino, alice, page, pseudo("Shop")))
    for name in (pseudo("Ruby"), "Знать"):
        await choose(casino, alice, front, name)
        for label in ("Buy", "Back"):
            await tap(casino, alice, front, pseudo(label))
    for label in ("Share", "My items", "Back", "Achievements", "Back", "In words"):
        await tap(casino, alice, page, pseudo(label))
    await daily(casino, alice)
    assert await casino.chips(alice) == (1030 - 500 - 5 + 300, 0)
    requests = casino.env.http_requests
    assert escapes(text for request in requests for text in readable(request.json)) == []
    assert rows_that_wrap_in_any_language(requests) == []


def test_the_pictures_are_handed_translated_words(foreign):
    everything = Progress(experience=500, achievements=list(ACHIEVEMENTS))
    with speaking(foreign):
        card = pages.card_of(Profile(Person(1, "Анна"), everything, Outfit(), Stats()))
        names = [each.name for item in ITEMS.values() for each in exhibits(item.slot)]
    captions = [each.caption for each in (card.level, card.achievements, *card.figures)]
    others = [card.other_name, card.title, card.experience, card.best_hand_caption, card.latest]
    assert escapes([*names, *captions, *others]) == []


async def test_amounts_follow_the_servers_currency(casino, stack):
    alice = casino.alice
    await casino.economy(currency_name="gems", currency_emoji="💎")
    table = await finish_a_quest(casino, stack, alice)
    await tap(casino, alice, table, "Claim 100")
    front = await shop(casino, alice)
    assert choices(front)["Ruby"][1]["description"] == "500 gems"
    await choose(casino, alice, front, "Ruby")
    for message in (table, front, await daily(casino, alice)):
        assert "💎" in text_of(message)
        assert "chips" not in text_of(message)
