"""The slash commands that Discord lists follow the code that is running."""


async def test_commands_are_registered_again_only_if_another_release_changed_them(casino):
    def listed():
        return casino.bot.http.get_global_commands(casino.bot.application_id)

    await casino.restart()
    assert len(casino.requests("PUT", "/commands")) == 1

    newer = [{"name": "poker", "description": "From a later release", "type": 1}]
    await casino.bot.http.bulk_upsert_global_commands(casino.bot.application_id, newer)
    await casino.restart()
    assert {command["name"] for command in await listed()} == {"blackjack", "blackjack-admin"}
