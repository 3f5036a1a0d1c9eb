"""The first start, on a real terminal."""

import asyncio
import os
import pty
import sys
from pathlib import Path

from tests.wire.fake_discord import FakeDiscord
from tests.wire.player import until


async def test_the_operator_is_walked_from_no_token_to_an_invite_link(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\r\nBLACKJACK_DB=mine.db\r\n", "utf-8-sig")
    keyboard, terminal = pty.openpty()
    screen = bytearray()
    loop = asyncio.get_running_loop()
    loop.add_reader(keyboard, lambda: screen.extend(os.read(keyboard, 4096)))
    async with FakeDiscord() as fake:
        fake.fail("GET", "/users/@me", 401)
        fake.application["bot_require_code_grant"] = True
        bot = await asyncio.create_subprocess_exec(
            *(sys.executable, Path(__file__).with_name("loopback.py"), str(fake.port), "-m", "bot"),
            env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
            cwd=tmp_path,
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
        )
        try:
            for prompts, typed in enumerate((b"", b"wrong.secret", b" right.secret "), 1):
                await until(lambda prompts=prompts: screen.count(b"Paste the token") == prompts)
                os.write(keyboard, typed + b"\n")
            await until(lambda: b"oauth2/authorize" in screen)
        finally:
            bot.terminate()
            await bot.wait()
            loop.remove_reader(keyboard)
            os.close(terminal)
            os.close(keyboard)

    shown = screen.decode()
    assert all(part in shown for part in ("New Application", "rejected", "Code Grant", "mine.db"))
    assert f"permissions={1 << 10 | 1 << 11 | 1 << 15 | 1 << 38}" in shown
    assert ".secret" not in shown
    assert (tmp_path / ".env").read_text("utf-8-sig").count("DISCORD_TOKEN=") == 1
    assert "DISCORD_TOKEN=right.secret\n" in (tmp_path / ".env").read_text()
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
