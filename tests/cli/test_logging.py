import logging

from bot.cli.process import RedactingFormatter


def test_an_interactions_token_is_cut_from_a_traceback():
    error = OSError("Cannot write to https://discord.com/api/v10/interactions/1/sEcReT/callback")
    record = logging.makeLogRecord(
        {"msg": "/webhooks/2/sEcReT", "exc_info": (OSError, error, None)}
    )
    line = RedactingFormatter().format(record)
    assert "/callback" in line
    assert "sEcReT" not in line
