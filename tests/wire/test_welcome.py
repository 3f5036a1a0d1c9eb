"""The welcome in the real process."""

import subprocess
from datetime import UTC, datetime

from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import until


async def test_each_server_is_welcomed_once_through_reconnects_removals_and_a_kill(tmp_path):
    async with FakeDiscord(guilds=4, channels=4) as fake:
        _old, live, offline, last = fake.guilds
        fake.without_bot = {live, offline, last}

        def start():
            return fake.spawn("-m", "bot", cwd=tmp_path, stderr=subprocess.DEVNULL)

        def welcomed():
            """The server of each attempt, because the nonce would hide a repeat."""
            posts = (r for r in fake.requests if r.method == "POST" and "/channels/" in r.path)
            return [fake.guild_of(int(each.path.split("/")[2])) for each in posts if each.status]

        async def add_the_bot(guild):
            fake.without_bot.discard(guild)
            fake.joined_at[guild] = datetime.fromtimestamp(fake.now(), UTC).isoformat()
            joined = fake.guild_json(guild) | {"unavailable": None}
            await fake.gateway.dispatch(guild, "GUILD_CREATE", joined)

        bot = await start()
        await add_the_bot(live)
        await until(welcomed)
        await fake.gateway.dispatch(live, "GUILD_DELETE", {"id": str(live)})
        await add_the_bot(live)
        await fake.gateway.drop(0, resumable=True)
        await until(lambda: fake.gateway.resumes)
        bot.kill()
        await bot.wait()

        fake.gateway.forget_sessions()
        await add_the_bot(offline)
        await start()
        await until(lambda: offline in welcomed())
        await add_the_bot(last)  # Any repeat would have been sent before this server's welcome.
        await until(lambda: last in welcomed())
        assert welcomed() == [live, offline, last]

        first = next(iter(fake.messages.values()))
        table = await fake.click(first, buttons_of(first)["Play"])
        await until(lambda: table.message and "Balance" in text_of(table.message))
