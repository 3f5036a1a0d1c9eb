"""Starting, joining and playing a tournament in the casino, and reading its posts."""

from tests.support.casino import private_message, said, text_of

WIN, LOSS, TO_PLAY = "AS 9H KD 7C", "10S 10H 10D AC", "10S 9H 10D 8C"
WEEK = 7 * 86_400


async def start(casino, **options):
    if "entry" in options:
        await casino.economy(gift_account_days=0)
    answer = private_message(await casino.admin("tournament start", **options))
    if "starts" in options:
        await casino.tap(casino.ada, answer, "Announce")
    assert text_of(answer).startswith("✅"), text_of(answer)
    return text_of(answer)


def card(casino):
    return [each for each in casino.public() if "## 🏆 Tournament" in text_of(each)][-1]


def result(casino):
    (post,) = (each for each in casino.public() if "Past winners:" in text_of(each))
    return post


async def join(casino, *people):
    for who in people:
        assert "You're in" in said(await casino.slash(who, "tournament join"))


async def bet(casino, who, chips):
    return (await casino.slash(who, "tournament play", bet=str(chips))).response


async def play_a_hand(casino, stack, *people, cards=LOSS, chips=10):
    for who in people:
        stack(cards)
        await bet(casino, who, chips)


async def balances(casino, *people):
    return [(await casino.chips(who))[0] for who in people]


async def reach_the_final(casino, stack, **options):
    """Alice has qualified ahead of Bob."""
    stack(WIN)
    await start(casino, hands=1, entry="100", **options)
    await join(casino, casino.alice, casino.bob)
    await bet(casino, casino.alice, 100)
    await play_a_hand(casino, stack, casino.bob)
    await casino.admin("tournament finish")
