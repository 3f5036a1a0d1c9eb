"""A player's own history as two files: a spreadsheet, and records that `verify` can check."""

import io
from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

import discord

from bot.features.history.messages import DOWNLOAD, OCCASIONS
from bot.features.history.service import record_of
from bot.game.cards import CODES, Card
from bot.game.chips import PlayerId, as_decimal
from bot.game.people import NOBODY
from bot.game.records.replay import replay
from bot.game.spots import Position
from bot.game.view import view_round
from bot.store import history
from bot.store.history import PastRound
from bot.ui.layout.components import Layout, attached_file, button, layout, row
from bot.ui.spreadsheet import CsvWriter, round_cell, text_cell, time_cell
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import number
from bot.ui.words.vocabulary import move_at, vocabulary_of

MOST_ROUNDS = 5000
# For both files together. The last round may go a few kB past it, and Discord takes 10 MiB.
MOST_BYTES = 8_000_000
SHEET_NAME, RECORDS_NAME = "blackjack-history.csv", "blackjack-rounds.jsonl"

COLUMNS = (
    Phrase("round", "column"),
    Phrase("time (UTC)", "column"),
    # Translators: Whether a round was for the server's chips, or in a home game or a tournament.
    Phrase("played in", "column"),
    Phrase("game", "column"),
    Phrase("bet", "column"),
    Phrase("side bets", "column"),
    Phrase("your cards", "column"),
    Phrase("your moves", "column"),
    Phrase("dealer's cards", "column"),
    Phrase("won or lost", "column"),
    Phrase("note", "column"),
)


class Download(NamedTuple):
    """The two files, with the number of rounds in them."""

    sheet: bytes
    records: bytes
    rounds: int
    continue_before: int | None  # The position of the oldest round, if older ones did not fit.


def build(db: Connection, server_id: int, player: PlayerId, before: int) -> Download:
    """Write the player's rounds from before a position, newest first, up to the limits."""
    sheet, records = CsvWriter(COLUMNS), io.BytesIO()
    rounds, last = 0, None
    for past in _rounds_of(db, server_id, player, before):
        if rounds == MOST_ROUNDS or sheet.size + records.tell() >= MOST_BYTES:
            return Download(sheet.content(), records.getvalue(), rounds, last)
        for each in _rows(past, player):
            sheet.add(each)
        # The other players' ids are left out, as the file may be passed on.
        people = tuple(each if each.id == player else NOBODY for each in past.people)
        records.write(record_of(past._replace(people=people)).encode() + b"\n")
        rounds, last = rounds + 1, past.position
    return Download(sheet.content(), records.getvalue(), rounds, None)


def download_layout(download: Download) -> Layout:
    """The message that holds the files, with a button for any older rounds."""
    older = download.continue_before
    title = ngettext(
        "## Your history: {count} round", "## Your history: {count} rounds", download.rounds
    ).format(count=number(download.rounds))
    limit = _("One download holds up to {most} rounds, or 8 MB. You have older rounds too.").format(
        most=number(MOST_ROUNDS)
    )
    return layout(
        title,
        _("Open this in a spreadsheet. It has a row for each bet, newest first."),
        attached_file(SHEET_NAME),
        # Translators: Leave the command as it is.
        _(
            "To check the cards and payouts of every round, save this file and run "
            "`blackjack-bot verify --separately {file}`."
        ).format(file=RECORDS_NAME),
        attached_file(RECORDS_NAME),
        limit if older else None,
        row(button(_("Download older rounds"), DOWNLOAD(older))) if older else None,
    )


def files(download: Download) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(download.sheet), SHEET_NAME),
        discord.File(io.BytesIO(download.records), RECORDS_NAME),
    ]


def _rounds_of(
    db: Connection, server_id: int, player: PlayerId, before: int
) -> Iterator[PastRound]:
    """The player's rounds, a page at a time, so that no long read holds up the database."""
    while page := history.of_player(db, server_id, player, before, history.ROUNDS_A_READ):
        yield from page
        before = page[-1].position


def _rows(past: PastRound, player: PlayerId) -> Iterator[tuple[object, ...]]:
    """A row for each of the player's seats in a round, or one row if they were its dealer."""
    archive = past.archive
    game = vocabulary_of(archive.rules).game
    # Translators: Rounds that were in no home game or tournament.
    played_in = OCCASIONS.get(past.pool_kind) or _("regular play")
    start = (round_cell(past.id), time_cell(past.ended_at), played_in, game)
    seats = [seat for seat, person in enumerate(past.people) if person.id == player]
    if archive.void:
        for bet in [str(as_decimal(archive.bets[seat])) for seat in seats] or [""]:
            yield *start, bet, "", "", "", "", 0, _("cancelled and refunded")
        return
    played = replay(archive.script)
    end = played.steps[-1].round
    dealers_cards = _codes(end.dealer.cards)
    if not seats:
        yield *start, "", "", "", "", dealers_cards, as_decimal(-sum(archive.nets)), _("you dealt")
    dealt_by = past.dealer and text_cell(_("dealt by {name}").format(name=past.dealer.name))
    for seat in seats:
        moves = (
            move_at(Position.at(view_round(before), seat), made.action.move)
            for before, made, _events in played.moves()
            if made.action.seat == seat
        )
        yield (
            *start,
            as_decimal(archive.bets[seat]),
            as_decimal(sum(wager.stake for wager in end.seats[seat].side_bets)),
            " / ".join(_codes(hand.cards) for hand in end.seats[seat].hands),
            ", ".join(moves),
            dealers_cards,
            as_decimal(archive.nets[seat]),
            dealt_by or "",
        )


def _codes(cards: tuple[Card, ...]) -> str:
    return " ".join(CODES[card] for card in cards)
