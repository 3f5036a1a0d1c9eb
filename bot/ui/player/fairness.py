"""Commitments, seeds and verdicts."""

import io

import discord

from bot.engine.history import Commitment, Verdict
from bot.game.fairness import commitment_to
from bot.ui.table.status import short_commitment
from bot.ui.words.flaws import describe
from bot.ui.words.text import count, lines


def commitment_note(commitment: Commitment) -> str:
    if commitment.seed:
        seed = (
            f"Your seed is `{commitment.seed}`. It's mixed into every deal that you're in, for "
            f"this table's next {count(commitment.rounds_left, 'round')}."
            + " The round in play keeps the seeds that it was dealt with."
            * commitment.live
        )
    else:
        lead = "Your seed lapsed when this table began a new chain. " * commitment.lapsed
        seed = f"{lead}Add a `seed` of your own to this command, and it's mixed into the deal."
    return lines(
        f"🔒 The secret that deals round {commitment.round} is already fixed. This is its "
        "fingerprint, the **commitment**. Keep a copy to compare afterwards.",
        f"```\n{commitment.digest.hex()}\n```",
        seed,
        "-# After a round, `/blackjack fair verify` reveals the secret and checks the cards. "
        "Whoever hosts me can read the secret beforehand.",
    )


def verdict_note(verdict: Verdict) -> str:
    past = verdict.past
    if verdict.flaw:
        return (
            f"❌ **Round {past.id} fails the check:** {describe(verdict.flaw)}. "
            "Show the attached record to whoever hosts me."
        )
    seeds = "the players' seeds and " if past.archive.seeds else ""
    shown = short_commitment(commitment_to(past.archive.secret))
    play = "Every move was legal and every payout is right."
    if past.archive.void:
        play = "The round was voided, so every stake went back."
    return lines(
        f"✅ **Round {past.id} checks out:** each card follows from {seeds}a secret that was fixed "
        f"beforehand, by commitment `{shown}`. {play}",
        "-# This round began a new chain early, as after a restore."
        if verdict.early_chain
        else None,
        "-# You needn't take my word: `docs/fairness.md` in my source code has a short script "
        "that checks the attached record.",
    )


def record_file(verdict: Verdict) -> discord.File:
    return discord.File(
        io.BytesIO(f"{verdict.record}\n".encode()), f"round-{verdict.past.id}.jsonl"
    )
