"""The messages about provably fair play: hashes, players' seeds and the check of a round."""

import io
from pathlib import Path

import discord
from discord import ui

from bot.features.history.service import CheckedRound, Commitment, Proof
from bot.game.fairness import commitment_to
from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import FormRoute, Route
from bot.ui.table.status import short_commitment
from bot.ui.words.flaws import describe
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.text import lines, number, sentences

VERIFIER = Path(__file__).with_name("check.py.txt")  # As the manual prints it.

# These two carry a round's id.
PROOF = Route[str]("fair")
VERIFY = Route[str]("fair-verify")
SEED_FORM = FormRoute[()]("seed-form")
SEED_ENTERED = Route[()]("seed")


def proof_page(proof: Proof) -> Layout:
    """The "Provably fair" page: a round's hash and seeds, and the hash to keep for the next."""
    past, upcoming = proof.checked.past, proof.upcoming
    if flaw := proof.checked.flaw:
        verdict = _("❌ **Round {id} fails the check:** {flaw}.").format(
            id=past.id, flaw=describe(flaw)
        )
    else:
        verdict = _("✅ **Round {id} checks out.**").format(id=past.id)
    seeds = ", ".join(f"`{seed}`" for seed in past.archive.seeds)
    return layout(
        lines(_("## 🔒 Provably fair"), _("The cards are locked in before anyone bets.")),
        lines(
            verdict,
            _("-# Hash: `{hash}`").format(hash=commitment_to(past.archive.secret).hex()),
            _("-# Server seed: `{seed}`").format(seed=past.archive.secret.hex()),
            _("-# Players' seeds: {seeds}").format(seeds=seeds) if seeds else None,
        ),
        _hash_to_keep(upcoming, past.archive.secret) if upcoming else None,
        below=[
            row(
                # Translators: A button that sends the files with which to check a round.
                button(pgettext("button", "Get the proof"), VERIFY(str(past.id))),
                button(pgettext("button", "Set a seed…"), SEED_FORM()),
            )
        ],
    )


def seed_form() -> ui.Modal:
    """The form in which a player types a seed."""
    return form(
        _("Set a seed"),
        SEED_ENTERED(),
        _("Your seed is mixed into the deal, so the server seed alone can't decide your cards."),
        text_field("seed", _("Your seed"), _("1 to 32 letters and digits. Everyone can see it")),
    )


def _hash_to_keep(upcoming: Commitment, revealed: bytes) -> str:
    chained = _(
        "-# It's the same as the server seed above, because each server seed is the hash of the "
        "next round's seed."
    )
    return lines(
        _("**Hash for round {id}.** Save it, and compare it here after that round.").format(
            id=upcoming.round
        ),
        f"`{upcoming.digest.hex()}`",
        chained if upcoming.digest == revealed else None,
        _seed_note(upcoming) if upcoming.seed else None,
    )


def commitments_note(shared: Commitment, solo: Commitment, tournament: Commitment | None) -> str:
    """The message that shows the hash, and the player's seed, for each of their tables."""
    contested = tournament and lines(
        _("**Your tournament table**, round {id}").format(id=tournament.round),
        _hash_and_seed(tournament),
    )
    return lines(
        _(
            "🔒 **Provably fair:** the cards are locked in before anyone bets. Save your table's "
            "**hash**, and you can check later that they didn't change."
        ),
        _("**This channel's table**, round {id}").format(id=shared.round),
        _hash_and_seed(shared),
        _("**Your solo table**, round {id}").format(id=solo.round),
        _hash_and_seed(solo),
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


def _hash_and_seed(commitment: Commitment) -> str:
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
