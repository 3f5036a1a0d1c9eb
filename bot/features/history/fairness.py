"""The messages about provably fair play: hashes, players' seeds and the check of a round."""

import io
from pathlib import Path

import discord

from bot.features.history.service import CheckedRound, Commitment
from bot.game.fairness import commitment_to
from bot.ui.table.status import short_commitment
from bot.ui.words.flaws import describe
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import lines, number, sentences

VERIFIER = Path(__file__).with_name("check.py.txt")  # As the manual prints it.


def commitments_note(shared: Commitment, solo: Commitment, tournament: Commitment | None) -> str:
    """The message that shows the hash, and the player's seed, for each of their tables."""
    contested = tournament and lines(
        _("**Your tournament table**, round {id}").format(id=tournament.round),
        _fingerprint_and_seed(tournament),
    )
    return lines(
        _(
            "🔒 The cards are locked in before anyone bets. Each table has its own fingerprint of "
            "them, the **commitment**. Keep a copy of the one where you play."
        ),
        _("**This channel's table**, round {id}").format(id=shared.round),
        _fingerprint_and_seed(shared),
        _("**Your solo table**, round {id}").format(id=solo.round),
        _fingerprint_and_seed(solo),
        contested,
        _("-# To add a seed at any other table, such as a tournament's, open that table first."),
        _(
            "-# After a round, `/blackjack fair verify` reveals the secret and checks the cards. "
            "Whoever hosts me can read the secret beforehand."
        ),
    )


def verdict_note(verdict: CheckedRound) -> str:
    """The message that says whether a round passed its check."""
    past = verdict.past
    if verdict.flaw:
        # Translators: The flaw is a clause, such as "the secret is not 32 bytes".
        return _(
            "❌ **Round {id} fails the check:** {flaw}. Show the attached record to whoever hosts "
            "me."
        ).format(id=past.id, flaw=describe(verdict.flaw))
    shown = short_commitment(commitment_to(past.archive.secret))
    if past.archive.seeds:
        deal = _(
            "✅ **Round {id} checks out:** each card follows from the players' seeds and a secret "
            "that was fixed beforehand, by commitment `{commitment}`."
        ).format(id=past.id, commitment=shown)
    else:
        deal = _(
            "✅ **Round {id} checks out:** each card follows from a secret that was fixed "
            "beforehand, by commitment `{commitment}`."
        ).format(id=past.id, commitment=shown)
    play = _("Every move was legal and every payout is right.")
    if past.archive.void:
        play = _("The round was voided, so every stake went back.")
    return lines(
        sentences(deal, play),
        _("-# This round began a new chain early, as after a restore.")
        if verdict.early_chain
        else None,
        _(
            "-# You needn't take my word. Save both files, read the short script, and run `python "
            "check.py {record}`."
        ).format(record=_record_name(verdict)),
    )


def files(verdict: CheckedRound) -> tuple[discord.File, discord.File]:
    """The record, and a script that checks it."""
    record = io.BytesIO(f"{verdict.record}\n".encode())
    return discord.File(record, _record_name(verdict)), discord.File(VERIFIER, "check.py")


def _record_name(verdict: CheckedRound) -> str:
    return f"round-{verdict.past.id}.jsonl"


def _fingerprint_and_seed(commitment: Commitment) -> str:
    return lines(f"```\n{commitment.digest.hex()}\n```", _seed_note(commitment))


def _seed_note(commitment: Commitment) -> str:
    if not commitment.seed:
        lapsed = _("Your seed lapsed when this table began a new chain.")
        return sentences(
            lapsed if commitment.lapsed else None,
            _("Add a `seed` of your own to this command, and it's mixed into the deal."),
        )
    mixed_in = ngettext(
        "Your seed is `{seed}`. It's mixed into every deal that you're in, for this table's next "
        "{rounds} round.",
        "Your seed is `{seed}`. It's mixed into every deal that you're in, for this table's next "
        "{rounds} rounds.",
        commitment.rounds_left,
    ).format(seed=commitment.seed, rounds=number(commitment.rounds_left))
    unaffected = _("The round in play keeps the seeds that it was dealt with.")
    return sentences(mixed_in, unaffected if commitment.live else None)
