"""The full test that `check` offers."""

import pytest

from tests.support.casino import buttons_of, private_message, said, text_of


async def start(casino):
    message = private_message(await casino.admin("check"))
    with casino.patience(10):
        await casino.ada.click(message, label="Full test")
    return message


async def finish(casino, message, first_answer="Yes"):
    ada = casino.ada
    for answer in (first_answer, "Yes"):
        await casino.wait(2)
        await ada.click(message, label=answer)
    await ada.click(message, label="It doesn't work")  # The second of a double tap.
    for _ in range(2):
        await casino.wait(2)
        await ada.submit_modal(await ada.click(message, label="Open"), {"first": "a secret"})
    report = text_of(message)
    results = dict(line.split(": ") for line in report.split("```")[1].strip().splitlines()[5:])
    return report, {step: result for step, result in results.items() if result != "ok"}


@pytest.mark.card_art
async def test_it_tries_everything_leaves_nothing_and_names_nobody(casino):
    await casino.wait(1)
    before = casino.dump()
    message = await start(casino)
    assert [each.filename for each in message.attachments] == ["table.jpg"]
    report, failures = await finish(casino, message)
    assert (failures, buttons_of(message)) == ({}, {})
    assert "✅ Everything worked\n" in report
    assert [each.id for each in casino.channel.history(viewer=casino.ada)] == [message.id]
    assert casino.dump() == before
    private = (casino.guild.id, casino.channel.id, casino.ada.id, "Ada", "secret", casino.path.name)
    assert [each for each in private if str(each) in report] == []


async def test_it_reports_what_discord_refused_and_what_the_admin_could_not_see(casino):
    message = private_message(await casino.admin("check"))
    casino.env.inject_error("PATCH", "/channels/*", status=400, code=50035)
    with casino.patience(10):
        await casino.ada.click(message, label="Full test")
    report, failures = await finish(casino, message, first_answer="No")
    assert "❌" in report
    assert "permission here" not in report
    assert failures == {
        "card_emojis": "not_uploaded_yet",
        "channel_picture": "400 (code 50035)",
        "picture_seen": "failed",
    }


async def test_it_names_a_missing_permission(casino):
    await casino.deny("attach_files")
    report, failures = await finish(casino, await start(casino))
    assert failures["permissions"] == "no_attach_files"
    assert "missing a permission here" in report


async def test_it_is_for_admins_in_their_own_channel_and_ends_with_a_restart(casino):
    other = casino.guild.create_text_channel("other")
    assert not buttons_of(private_message(await casino.admin("check", channel=other)))
    assert "Manage Server" in said(
        await casino.alice.click(await casino.post_button("full-test"), label="Tap")
    )
    message = await start(casino)
    await casino.restart()
    await casino.ada.click(message, label="Yes")
    assert "out of date" in text_of(message)
