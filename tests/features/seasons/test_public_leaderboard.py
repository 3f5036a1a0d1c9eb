"""Who may have the bot post the leaderboard for the whole channel."""

from tests.support.casino import said, text_of


async def test_a_banned_member_sees_the_leaderboard_only_in_private(casino):
    await casino.slash(casino.alice, "daily")
    await casino.admin("ban", member=casino.bob, reason="spam")

    assert "Alice" in said(await casino.slash(casino.bob, "leaderboard"))
    assert casino.public() == []

    await casino.slash(casino.carol, "leaderboard")
    (board,) = casino.public()
    assert "Alice" in text_of(board)
