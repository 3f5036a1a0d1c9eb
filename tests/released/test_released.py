"""Each released format's database, left by a kill in mid-hand, under the code of today."""

import json
import re
import shutil
import time
from collections import Counter
from pathlib import Path

import pytest

from tests.released import casino
from tests.released.casino import command_line, records
from tests.wire.messages import text_of
from tests.wire.player import table_in, until

CARD = r"(?:10|[2-9AJQK])[♠♥♦♣]"
FIGURE = rf"{CARD}|user\d+|[+−]?\d+(?:[-,.:]\d+)*"
AVERAGE = r"((?:that play: |[Ll]uck:? \*\*|expected |times? · )[+−]?)([\d,]+\.\d\d)"


def whole(average):
    chips = float(average[2].replace(",", ""))
    return average[0] if chips < 1 else f"{average[1]}{round(chips):,}"


def facts(name, text):
    """Wording may change from one release to the next. These may only be added to."""
    text = re.sub(r"(?m)^-# `\w+` · .*", "", text)  # What a setting means, and not its value.
    is_settings = name.startswith(("rules", "admin economy"))
    settings = re.findall(r"(?<=: )\*\*.*?\*\*", text) if is_settings else []
    return Counter([*re.findall(FIGURE, text), *settings])


async def assert_same_answers(fake, recorded, killed_at):
    def unless_soon_after(time):  # The hands are not finished at the very same moments.
        return "" if killed_at < int(time[1]) < killed_at + 600 else time[0]

    then = json.loads(re.sub(r"<t:(\d+)", unless_soon_after, recorded.read_text("utf-8")))
    # Qualifying is given back the time for which the bot was off, which differs from run to run.
    then = {name: re.sub(r"Qualifying ends .*", "", text) for name, text in then.items()}
    # The first release gave a home game the table's largest bet, not what its dealer could cover.
    then["rules at 4"] = then["rules at 4"].replace("Largest bet: **5,000**", "")
    # Earlier releases had other words for what the dealer does on a soft 17.
    for old, new in (("**draws**", "**hits**"), ("**stops**", "**stands**")):
        then = {name: text.replace(old, new) for name, text in then.items()}
    # Release 0.2.0 gave a place to an entrant who had played no hand.
    no_show = r"`\d` user31 .*|`\d` (?=user29)| of 3"
    then = {n: re.sub(no_show, "", t) if n == "standings at 11" else t for n, t in then.items()}
    # Earlier releases gave averages in the statistics to the hundredth of a chip.
    then = {n: re.sub(AVERAGE, whole, t) if n.startswith("stats") else t for n, t in then.items()}
    # They also named a pair by both of its cards.
    then = {name: re.sub(r"on (\d+) and \1\b", r"on \1s", text) for name, text in then.items()}
    now = await casino.answers(fake, then)
    missing = {name: facts(name, text) - facts(name, now[name]) for name, text in then.items()}
    assert {name: now[name] for name in missing if missing[name]} == {}
    assert "banned" in now["banned bet"]


async def assert_the_drill_carries_on(fake, drill):
    """Three questions had been answered in it, and two in the daily puzzle."""
    await casino.press(fake, drill, "Stand", casino.LEARNER)
    assert re.search(r"\b\d of 4\b", text_of(drill))
    daily = await casino.ask(fake, "blackjack train", {"drill": "daily"}, {"user": casino.LEARNER})
    assert "3 of 5" in text_of(daily)


@pytest.mark.parametrize(
    "released", sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name
)
async def test_it_opens_whole_and_its_hands_are_finished(released, tmp_path):
    shutil.copy(released / "blackjack.db", tmp_path)
    left = json.loads((released / "discord.json").read_text("utf-8"))
    tables = {int(table["channel_id"]): table for table in left["tables"]}
    others = left.get("others", {})
    public = [*tables.values(), *filter(None, [others.get("final")])]

    def on_the_tables():
        return [set(re.findall(rf"{CARD}|user\d+", text_of(table))) for table in public]

    def were_all_drawn_again():
        edited = {each.path.rpartition("/")[2] for each in fake.requests if each.method == "PATCH"}
        return edited >= {table["id"] for table in public}

    def exported():
        return records(command_line(tmp_path, "export", "rounds"))

    async with casino.new_discord() as fake:
        fake.clock_ahead = left["time"] + 5 - time.time()
        posted = [*tables.values(), *others.values(), *left.get("cards", [])]
        fake.messages |= {int(message["id"]): message for message in posted}
        fake.commands, before = left["commands"], on_the_tables()
        await casino.start(fake, tmp_path)
        await until(were_all_drawn_again)
        assert all(then <= now for then, now in zip(before, on_the_tables(), strict=True))
        if others:
            await casino.wait_for_the_import(fake)
        assert exported() == records((released / "rounds.jsonl").read_text())
        await assert_same_answers(fake, released / "answers.json", left["time"])

        await casino.finish_everything(fake, tables)
        if others:
            await casino.finish_the_rest(fake, others)
            await assert_the_drill_carries_on(fake, others["drill"])
        assert exported() == records((released / "finished.jsonl").read_text())
        await assert_same_answers(fake, released / "finished.json", left["time"])
        del tables[casino.HELD_BET]
        assert all(table_in(fake, channel) is table for channel, table in tables.items())

    assert "balances" in command_line(tmp_path, "audit")
    (tmp_path / "rounds.jsonl").write_text(command_line(tmp_path, "export", "rounds"))
    for export in (tmp_path / "rounds.jsonl", released / "rounds.jsonl"):
        assert "Verified" in command_line(tmp_path, "verify", export)
