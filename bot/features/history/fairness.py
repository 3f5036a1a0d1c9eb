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
            "🔒 **Provably fair:** the cards are locked in before anyone bets. Save your table's "
            "**hash**, and you can check later that they didn't change."
        ),
        _("**This channel's table**, round {id}").format(id=shared.round),
        _fingerprint_and_seed(shared),
        _("**Your solo table**, round {id}").format(id=solo.round),
        _fingerprint_and_seed(solo),
        contested,
        _("-# To add a seed at another table, such as a tournament's, open that table first."),
        _(
            "-# After a round, `/blackjack fair verify` shows the server seed and checks the "
            "cards. The bot's host can read the server seed in advance."
        ),
    )


def verdict_note(verdict: CheckedRound) -> str:
    """The message that says whether a round passed its check."""
    past = verdict.past
    if verdict.flaw:
        # Translators: The flaw is a clause, such as "the server seed is not 32 bytes".
        return _(
            "❌ **Round {id} fails the check:** {flaw}. Show the attached record to the bot's host."
        ).format(id=past.id, flaw=describe(verdict.flaw))
    shown = short_commitment(commitment_to(past.archive.secret))
    if past.archive.seeds:
        deal = _(
            "✅ **Round {id} checks out.** Every card came from the players' seeds and the server "
            "seed, which was locked in by the hash `{hash}`."
        ).format(id=past.id, hash=shown)
    else:
        deal = _(
            "✅ **Round {id} checks out.** Every card came from the server seed, which was locked "
            "in by the hash `{hash}`."
        ).format(id=past.id, hash=shown)
    play = _("Every move was legal and every payout is right.")
    if past.archive.void:
        play = _("The round was cancelled, so all bets were refunded.")
    return lines(
        sentences(deal, play),
        _(
            "-# This round started a new chain of server seeds early. That happens when a backup "
            "is restored."
        )
        if verdict.early_chain
        else None,
        _(
            "-# You can check this yourself. Save both files, read the short script, and run "
            "`python check.py {record}`."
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
        lapsed = _("Your seed expired when this table got new server seeds.")
        return sentences(
            lapsed if commitment.lapsed else None,
            _("To mix your own seed into the deal, use `/blackjack fair seed`."),
        )
    mixed_in = ngettext(
        "Your seed is `{seed}`. It's mixed into every deal that you're in, for this table's next "
        "{rounds} round.",
        "Your seed is `{seed}`. It's mixed into every deal that you're in, for this table's next "
        "{rounds} rounds.",
        commitment.rounds_left,
    ).format(seed=commitment.seed, rounds=number(commitment.rounds_left))
    unaffected = _("It doesn't change the round in play.")
    return sentences(mixed_in, unaffected if commitment.live else None)
