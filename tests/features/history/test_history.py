"""Seeds, past rounds and their proof, with the real draw unless the cards are stacked."""

import hashlib
import json
import re

from bot.cli import main
from bot.store.schema import snapshot_of
from tests.support.casino import control, private_message, said, text_of
from tests.support.members import verified
from tests.support.stored import tables_by_channel


async def finish_round(casino):
    while "Hit" in casino.enabled() or "No insurance" in casino.enabled():
        await casino.wait(30)


async def test_a_commitment_seen_before_any_bet_is_the_one_that_deals(casino):
    note = said(await casino.slash(casino.alice, "fair seed"))
    (commitment,) = re.findall(r"channel's table.*\n```\n([0-9a-f]{64})", note)
    assert casino.public() == []
    assert "letters" in said(await casino.slash(casino.alice, "fair seed", seed="a,b"))
    for who, seed in [(casino.alice, " zebra "), (casino.bob, "Apple"), (casino.carol, "unused")]:
        assert commitment in said(await casino.slash(who, "fair seed", seed=seed))
    await casino.play(casino.alice, 5)
    assert commitment[:10] in casino.text()
    await casino.play(casino.bob, 5)
    await casino.wait(15)
    assert " · seeds Apple, zebra" in casino.text()
    late = said(await casino.slash(casino.alice, "fair seed", seed="late"))
    assert "next 255 rounds" in late
    await finish_round(casino)

    note, record = await verified(casino, casino.alice)
    assert "Round 1-1 checks out" in note
    assert hashlib.sha256(bytes.fromhex(record["proof"]["secret"])).hexdigest() == commitment
    assert record["proof"]["seeds"] == ["Apple", "zebra"]
    assert record["players"] == [str(casino.alice.id), str(casino.bob.id)]


async def test_provably_fair_is_under_review_even_with_no_hints_and_no_decision(casino, stack):
    stack("AS 9H KD 7C", "AS 9H KD 7C")
    alice = casino.alice
    await casino.set(hints="off")
    table = await casino.solo(alice, 100)

    async def proof_page():
        with casino.patience(12):
            review = private_message(await casino.tap(alice, table, "Review"))
        return private_message(await casino.tap(alice, review, "Provably fair"))

    assert not re.search("🔒|Round", text_of(table))
    page = await proof_page()
    assert "Round 1-1 checks out" in text_of(page)
    first, secret, kept = re.findall("[0-9a-f]{64}", text_of(page))
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == first
    assert len(private_message(await casino.tap(alice, page, "Get the proof")).attachments) == 2
    form = await casino.tap(alice, page, "Set a seed…")
    assert "Your seed is `Lucky7`" in said(await alice.submit_modal(form, {"seed": "Lucky7"}))

    await casino.tap(alice, table, "Bet again")
    page = await proof_page()
    assert f"Hash: `{kept}`" in text_of(page)
    assert "Players' seeds: `Lucky7`" in text_of(page)
    upcoming = re.findall("[0-9a-f]{64}", text_of(page))[-1]
    assert f"Round 1-2 · 🔒 {upcoming[:10]} · seeds Lucky7" in text_of(table)


async def test_a_table_shows_its_hash_only_while_someone_at_it_has_a_seed(casino):
    await casino.slash(casino.bob, "fair seed", seed="Lucky7")
    await casino.play(casino.alice, 10)
    assert "🔒" not in casino.text()
    await casino.play(casino.bob, 10)
    assert "🔒" in casino.text()


async def test_no_secret_is_sent_logged_or_exported_before_its_round_ends(
    casino, stack, caplog, capsys, monkeypatch
):
    caplog.set_level("INFO")
    stack("AS 9H KD 7C", "2S 9H 3D 8C")
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Bet again")
    for name in ("fair seed", "fair verify", "history", "hint"):
        await casino.slash(casino.alice, name)
    assert "can't find a finished round" in said(
        await casino.slash(casino.alice, "fair verify", round="1-2")
    )
    monkeypatch.setenv("BLACKJACK_DB", str(casino.path))
    main(["export", "rounds"])
    everything = casino.env.transcript() + caplog.text + capsys.readouterr().out
    everything += json.dumps([request.json for request in casino.env.http_requests], default=str)
    with snapshot_of(casino.path) as db:
        chain = tables_by_channel(db)[casino.channel.id].table.chain
    assert chain.commitment.hex() in everything
    assert chain.next_secret().hex()[:10] not in everything
    assert chain.last_link.hex()[:10] not in everything


async def test_verify_reports_a_deal_that_does_not_follow_from_the_secret(
    casino, stack, monkeypatch
):
    stack("AS 9H KD 7C")
    await casino.deal(casino.alice)
    monkeypatch.undo()
    assert "fails the check:** draw" in (await verified(casino, casino.alice))[0]


async def test_history_pages_and_opens_a_round_move_by_move(casino, stack):
    stack("8S AH 8D 7C 3S 10H 9D", *["AS 9H KD 7C"] * 10)
    await casino.set(surrender="no")
    await casino.deal(casino.alice)
    for label in ("Insure", "Split", "Double"):
        await casino.click(casino.alice, label)
    await casino.wait(30)
    for _ in range(10):
        await casino.click(casino.alice, "Bet again")
    await casino.set(surrender="yes")
    page = private_message(await casino.slash(casino.alice, "history"))
    assert text_of(page).count("+150 on 100") == 10
    for label, shown in (("Older", 0), ("Newer", 10), ("Older", 0)):
        await casino.tap(casino.alice, page, label)
        assert text_of(page).count("+150 on 100") == shown
    with casino.patience():
        opened = await casino.alice.select(page, ["1-1"], custom_id=control(page, "history-open"))
    for part in (
        "Surrender: **no**",
        "Alice: **Insure** for 50\n-# ❌ **No insurance** was the best move",
        "Alice: **Split** on 16 → `3♠`",
        "Alice: **Stand** on 17 ⏰",
        "**Alice** **+50**",
        "Your review",
    ):
        assert part in said(opened)


async def test_rounds_of_other_servers_cannot_be_reached(casino, stack):
    stack("AS 9H KD 7C")
    await casino.deal(casino.alice)
    elsewhere = casino.env.create_guild()
    there, alice = elsewhere.create_text_channel("table"), elsewhere.add_member(casino.alice.user)
    for name in ("history", "fair verify"):
        assert "can't find a finished round" in said(
            await casino.slash(alice, name, there, round="1-1")
        )
    assert "haven't played yet" in said(await casino.slash(alice, "history", there))
    assert "Round 1-1" in said(await casino.slash(casino.bob, "history", round=" #1–1"))


async def test_owners_are_told_when_a_chain_is_used_up(casino, stack, monkeypatch):
    monkeypatch.setattr("bot.game.fairness.CHAIN_LENGTH", 1)
    stack("AS 9H KD 7C")
    for who in (casino.alice, casino.bob):
        await casino.slash(who, "fair seed", seed="mine")
    await casino.deal(casino.alice)
    assert "**Alice**, your seed has expired" in casino.text()
    assert "expired" in said(await casino.slash(casino.bob, "fair seed"))
    await casino.play(casino.bob, 5)
    assert "**Bob**, your seed has expired" in casino.text()


async def test_each_card_is_told_with_the_hand_that_drew_it(casino, stack):
    stack("8S 6H 8D 10C 3S KS 9D 2H")
    await casino.deal(casino.alice)
    for move in ("Split", "Double", "Stand"):
        await casino.click(casino.alice, move)
    story = said(await casino.click(casino.alice, "Review"))
    split, double, stand = (line for line in story.splitlines() if "** on " in line)
    assert re.search(r"→ \W*3\W*$", split)
    assert re.search(r"on 11 → \W*K\W* next hand gets \W*9\W*$", double)
    assert stand.endswith("**Stand** on 17")
