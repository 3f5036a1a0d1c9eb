"""What members do in the casino away from the table, and what they are shown."""

import io
import json

import msgspec
from PIL import Image

from tests.support.casino import private_message, text_of
from tests.wire.messages import walk


async def take_a_break(casino, who):
    asked = private_message(await casino.slash(who, "account break", duration="1d"))
    await casino.tap(who, asked, "Start my break")


async def ask(casino, name, **options):
    with casino.patience(12):
        return private_message(await casino.slash(casino.alice, name, **options))


async def all_rules(casino, channel=None):
    """The text of the rules card, after that of the full list behind its button."""
    with casino.patience(12):
        card = private_message(await casino.slash(casino.alice, "rules", channel))
    in_short = text_of(card)
    await casino.tap(casino.alice, card, "All rules")
    return f"{text_of(card)}\n{in_short}"


async def picture_in(message):
    return Image.open(io.BytesIO(await message.attachments[0].read()))


def as_another_release_drew_it(casino, message, label, custom_id):
    stored = casino.env.backend.get_message(casino.channel.id, message.id)
    (button,) = (each for each in walk(stored.components) if each.get("label") == label)
    button["custom_id"] = custom_id


async def verified(casino, who, **options):
    message = private_message(await casino.slash(who, "fair verify", **options))
    return message.content, json.loads(await message.attachments[0].read())


async def erase(casino, who):
    await who.click(private_message(await casino.slash(who, "account forget")), label="Erase here")


async def board(casino, **options):
    return text_of((await casino.slash(casino.carol, "leaderboard", **options)).response)


async def forget(casino, who, label="Erase here"):
    question = private_message(await casino.slash(who, "account forget"))
    await who.click(question, label=label)
    return text_of(question)


def traces(casino, who):
    """The database's tables that hold a member's id or name, in any encoding."""
    signs = (who.name.encode(), str(who.id).encode(), who.id.to_bytes(8))
    encoded = {name: msgspec.msgpack.encode(rows) for name, rows in casino.dump().items()}
    return {name for name, data in encoded.items() if any(sign in data for sign in signs)}
