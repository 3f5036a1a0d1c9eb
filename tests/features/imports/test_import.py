"""Moving balances in from another bot."""

import json

from bot.engine import batch_jobs
from bot.features.imports import reader, store
from bot.store.batch_jobs import BatchJobKind
from bot.ui.words.text import TEXT_LIMIT, length
from tests.support.admins import exported, reset
from tests.support.casino import buttons_of, components_of, control, private_message, said, text_of
from tests.support.members import board, erase

STRANGER = 261674810914897931


def sheet(*rows):
    return "".join(f"user {getattr(who, 'id', who)},{chips}\n" for who, chips in rows).encode()


async def preview(casino, content):
    return private_message(await casino.admin("import", file=("balances.csv", content)))


async def pick(casino, message, handler, *labels):
    custom_id = control(message, handler)
    (menu,) = (each for each in components_of(message) if each.get("custom_id") == custom_id)
    values = {option["label"]: option["value"] for option in menu["options"]}
    with casino.patience():
        await casino.ada.select(message, [values[each] for each in labels], custom_id=custom_id)


def uploads(casino):
    return list(casino.path.parent.glob("*.imports/*"))


async def bring_in(casino, content, label="Import"):
    message = await preview(casino, content)
    with casino.patience():
        await casino.ada.click(message, label=label)
    return message


async def test_a_preview_changes_nothing_and_import_is_one_recorded_action(casino):
    await casino.slash(casino.alice, "daily")
    await casino.slash(casino.carol, "daily")
    await casino.slash(casino.bob, "help")
    before = casino.dump()
    rows = sheet((casino.alice, 5000), (casino.bob, "7.5"), (STRANGER, 9000), (STRANGER + 1, "?"))
    message = await preview(casino, rows + b"2.61675E+17,5\n")
    shown = text_of(message)
    assert "Members: **3**\nTotal: **14,007.50 chips**" in shown
    assert "2 rows can't be used" in shown
    assert "isn't a number" in shown
    assert "rounded by a spreadsheet" in shown
    assert "Row 5** · 2\\.61675E+17" in shown
    assert casino.dump() == before

    await casino.ada.click(message, label="Import")
    assert "Imported **3** balances" in text_of(message)
    for who, chips in ((casino.alice, 5000), (casino.bob, 7.5), (casino.carol, 1200)):
        assert await casino.chips(who) == (chips, 0)
    assert f"🥇 <@{STRANGER}> · **9,000**" in await board(casino)
    log = said(await casino.admin("log"))
    assert log.count("**Ada**") == 1
    assert "imported balances\n3 members · 14,007.50 chips" in log
    assert "**+3,800** import" in said(await casino.admin("ledger", member=casino.alice))
    assert "**7.50 chips**" in said(await casino.slash(casino.bob, "balance"))
    assert "Bob · **7.50**" in await board(casino)


async def test_the_admin_picks_the_columns_and_the_number_format_before_import(casino):
    content = f"ID;Stufe;Cash;Banque;Note\nuser {casino.alice.id};3;1.500;20;x\n".encode()
    message = await preview(casino, content)
    assert f"<@{casino.alice.id}> · Stufe **3** · Cash **1\\.500** · Banque **20**" in text_of(
        message
    )
    assert buttons_of(message) == {}

    await pick(casino, message, "import-columns", "Stufe")
    assert "Balance from: **Stufe**\nColumns left out: Cash, Banque and Note" in text_of(message)
    assert "Import" in buttons_of(message)
    await pick(casino, message, "import-columns", "Cash", "Banque")
    assert "Balance from: **Cash + Banque**\nColumns left out: Stufe and Note" in text_of(message)
    assert "What does 1\\.500 mean" in text_of(message)
    assert buttons_of(message) == {}

    await pick(casino, message, "import-decimal-mark", "1.5 (decimals)")
    assert "Total: **21.50 chips**" in text_of(message)
    await pick(casino, message, "import-decimal-mark", "1500 (thousands)")
    await casino.ada.click(message, label="Import")
    assert await casino.chips(casino.alice) == (1520, 0)
    assert uploads(casino) == []


async def test_a_known_shape_says_what_it_used_and_that_a_debt_becomes_0(casino):
    users = [{"user_id": str(casino.alice.id), "cash": -700, "bank": 200, "total": -500}]
    message = await preview(casino, json.dumps(users).encode())
    assert "Balance from: **total**\nColumns left out: cash and bank" in text_of(message)
    assert "1 member is in debt. A debt becomes 0." in text_of(message)
    await casino.ada.click(message, label="Import")
    assert await casino.chips(casino.alice) == (0, 0)


async def test_a_wide_file_full_of_markup_fits_in_a_message(casino):
    junk = "*_" * 30
    headings = [f"{junk}{n}" for n in range(40)]
    rows = [["id", "name", *headings, "balance"]]
    rows += [[str(STRANGER + n), junk, *[f"1{junk}"] * 40, "5"] for n in range(3)]
    message = await preview(casino, "\n".join(map(",".join, rows)).encode())
    assert "holds only 25 columns" in text_of(message)
    assert length(text_of(message)) < TEXT_LIMIT
    await pick(casino, message, "import-columns", "balance")
    assert "and 35 more\nMembers: **3**\nTotal: **15 chips**" in text_of(message)


async def test_a_file_is_kept_only_as_long_as_its_preview(casino):
    for chips in (1, 2):
        message = await preview(casino, sheet((casino.alice, chips)))
    assert len(uploads(casino)) == 1
    await casino.wait(901)
    assert "has expired" in said(await casino.ada.click(message, label="Import"))
    assert uploads(casino) == []
    await preview(casino, sheet((casino.alice, 3)))
    await casino.restart()
    assert uploads(casino) == []


async def test_a_reader_that_runs_out_of_time_or_a_disk_that_fails_is_named(casino, monkeypatch):
    monkeypatch.setattr(reader, "LONGEST_JOB_SECONDS", 0)
    assert "couldn't finish reading" in text_of(await preview(casino, sheet((casino.alice, 1))))
    (folder,) = casino.path.parent.glob("*.imports")
    folder.rmdir()
    folder.touch()
    assert "couldn't save that file" in text_of(await preview(casino, sheet((casino.alice, 1))))


async def test_a_bot_that_was_imported_can_be_hidden_emptied_and_reset(casino):
    robot = casino.guild.add_member(casino.env.create_user("robot", bot=True))
    assert "Bots don't play" in said(await casino.admin("board hide", member=robot))
    await bring_in(casino, sheet((robot, 99_999), (casino.alice, 5)))
    await casino.admin("board hide", member=robot)
    assert "99,999" not in await board(casino)
    await casino.admin("board show", member=robot)
    assert "99,999" in await board(casino)
    await casino.admin("take", member=robot, amount="all", reason="a bot")
    assert await casino.chips(robot) == (0, 0)
    await reset(casino, "member", member=robot)
    assert await casino.chips(robot) == (1000, 0)
    granted = await casino.admin("grant", member=robot, amount="1", reason="a bot")
    assert "Bots don't play" in said(granted)


async def test_running_it_twice_changes_nothing_more(casino):
    rows = sheet((casino.alice, 5000))
    await bring_in(casino, rows)
    transfers = casino.dump()["transfers"]
    await bring_in(casino, rows, "Import again")
    assert casino.dump()["transfers"] == transfers

    await casino.slash(casino.alice, "daily")
    again = await preview(casino, b"id;chips\r\n" + rows.replace(b",", b";"))
    assert "already imported" in text_of(again)
    assert "Import" not in buttons_of(again)
    await reset(casino, "season")
    assert "Import" in buttons_of(await preview(casino, rows))


async def test_only_the_latest_preview_works_and_none_after_a_restart(casino):
    first = await preview(casino, sheet((casino.alice, 1)))
    second = await preview(casino, sheet((casino.alice, 2)))
    assert "has expired" in said(await casino.ada.click(first, label="Import"))
    await casino.restart()
    assert "has expired" in said(await casino.ada.click(second, label="Import"))
    assert await casino.chips(casino.alice) == (1000, 0)


async def test_staked_chips_and_erased_members_are_left_alone(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.deal(casino.alice)
    await casino.slash(casino.bob, "daily")
    await erase(casino, casino.bob)
    message = await preview(
        casino, sheet(*((who, 30) for who in (casino.alice, casino.bob, casino.carol)))
    )
    assert "1 member in the file has erased" in text_of(message)
    assert "Members: **2**" in text_of(message)
    assert "1 member has more in play than the file gives them" in text_of(message)
    assert f"<@{casino.alice.id}> keeps **100 chips**, not 30" in text_of(message)
    await erase(casino, casino.carol)
    await casino.ada.click(message, label="Import")
    assert await casino.chips(casino.alice) == (0, 100)
    assert [row[1] for row in casino.dump()["members"]] == [casino.alice.id]
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (200, 0)


async def test_a_reset_that_was_waiting_for_a_hand_does_not_wipe_it(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.deal(casino.alice)
    await reset(casino, "season")
    await bring_in(casino, sheet((casino.alice, 5000)))
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (5100, 0)


async def test_exported_balances_import_again(casino, stack):
    stack("AS 9H KD 7C", "10S 9H 10D 8C")
    await casino.solo(casino.member("1234", nick='=a,"b";1'), 5)
    await casino.solo(casino.alice, 100)
    _, content, rows = await exported(casino, what="balances")
    assert [row["balance"] for row in rows] == ["1000", "1007.5"]
    assert rows[1]["name"].startswith("'=")
    transfers = casino.dump()["transfers"]
    assert "Imported **2**" in text_of(await bring_in(casino, content))
    assert casino.dump()["transfers"] == transfers


async def test_an_import_carries_on_after_a_restart_and_bars_what_it_would_undo(
    casino, monkeypatch
):
    count = 3 * store.ENTRIES_A_PART
    step, steps = casino.bot.engine.hooks.job_steps[BatchJobKind.IMPORT], []

    def only_one(tx, server_id):
        steps.append(server_id)
        if len(steps) > 1:
            monkeypatch.setattr(batch_jobs, "PAUSE_SECONDS", 1000)
            return True
        return step(tx, server_id)

    users = [{"user_id": str(STRANGER + n), "total": 7} for n in range(count)]
    with monkeypatch.context() as patch:
        patch.setitem(casino.bot.engine.hooks.job_steps, BatchJobKind.IMPORT, only_one)
        message = await preview(casino, json.dumps({"users": users, "total_pages": 3}).encode())
        assert "one of 3 pages" in text_of(message)
        await casino.ada.click(message, label="Import")
    assert "Importing" in text_of(message)
    assert len(casino.dump()["members"]) == store.ENTRIES_A_PART
    assert "still setting balances" in await reset(casino, "season")
    granted = await casino.admin("grant", member=casino.bob, amount="1", reason="prize")
    assert "still setting balances" in said(granted)
    monkeypatch.setattr(batch_jobs, "PAUSE_SECONDS", 0)
    await casino.restart()
    await casino.env.settle()
    assert len(casino.dump()["members"]) == count
    assert casino.dump()["import_parts"] == []


async def test_many_unusable_rows_are_listed_in_a_file(casino):
    message = await preview(
        casino,
        sheet(*((STRANGER + n, "=1+1" if n else 1) for n in range(2)))
        + sheet(*((STRANGER + n, 10**13) for n in range(2, 7))),
    )
    assert "Rows 3, 4, 5 and 2 more" in text_of(message)
    listed = private_message(await casino.ada.click(message, label="List bad rows"))
    lines = (await listed.attachments[0].read()).decode().splitlines()
    assert len(lines) == 7
    assert lines[1].startswith("2,'=1+1,")


async def test_a_file_that_is_too_large_or_no_use_is_refused(casino, monkeypatch):
    assert "no user ids" in text_of(await preview(casino, b"PK\x03\x04 a workbook"))
    monkeypatch.setattr("cogs.imports.MOST_BYTES", 10)
    assert uploads(casino) == []
    monkeypatch.setattr(reader, "WorkerProcess", None)  # It must not get that far.
    refused = text_of(await preview(casino, sheet((casino.alice, 1))))
    monkeypatch.undo()
    assert "up to 200,000 rows and 25 MB" in refused


async def test_the_preview_counts_an_unplayed_tournament_fee_as_in_play(casino):
    await casino.economy(gift_account_days=0)
    await casino.admin("tournament start", entry="900")
    await casino.slash(casino.alice, "tournament join")
    message = await preview(casino, sheet((casino.alice, 100)))
    assert "keeps **900 chips**, not 100" in text_of(message)
    await casino.ada.click(message, label="Import")
    assert await casino.chips(casino.alice) == (0, 900)
