"""The first start, on a real terminal."""

import asyncio
import os
import pty
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wire.fake_discord import FakeDiscord
from tests.wire.player import until
from tests.wire.stops import LOOPBACK

OVER_TLS = """
import discord
from bot.cli import main

discord.http.Route.BASE = discord.http.Route.BASE.replace("http:", "https:")
raise SystemExit(main([]))
"""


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
            # A terminal here passes on a Ctrl-V that follows another.
            attempts = (b"", b"\x16\x16", b"wrong.secret", b"\x16\x16 right.secret ")
            for prompts, typed in enumerate(attempts, 1):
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
    assert shown.count("Right-click to paste") == 1
    assert ".secret" not in shown
    assert (tmp_path / ".env").read_text("utf-8-sig").count("DISCORD_TOKEN=") == 1
    assert "DISCORD_TOKEN=right.secret\n" in (tmp_path / ".env").read_text()
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600


@pytest.fixture
def untrusted(tmp_path):
    """A server's TLS settings, with a certificate that this Python has no root for."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out cert"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    return context


async def test_a_certificate_error_names_the_remedy_and_keeps_the_token(tmp_path, untrusted):
    (tmp_path / "over_tls.py").write_text(OVER_TLS)
    keyboard, terminal = pty.openpty()
    server = await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=untrusted)
    try:
        for prompted in (True, False):
            bot = await asyncio.create_subprocess_exec(
                *(sys.executable, LOOPBACK, str(server.sockets[0].getsockname()[1]), "over_tls.py"),
                env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
                cwd=tmp_path,
                start_new_session=True,
                stdin=terminal,
                stderr=subprocess.PIPE,
            )
            async with asyncio.timeout(30):
                if prompted:
                    await bot.stderr.readuntil(b"Paste the token")
                    os.write(keyboard, b"fake.loopback.token\n")
                log = (await bot.communicate())[1].decode()
            assert bot.returncode == 1
            assert "Install Certificates.command" in log.splitlines()[-1]
            assert "Traceback" not in log
            assert (tmp_path / ".env").read_text() == "DISCORD_TOKEN=fake.loopback.token\n"
    finally:
        server.close()
        os.close(terminal)
        os.close(keyboard)
