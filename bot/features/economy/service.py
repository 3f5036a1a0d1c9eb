"""Chips that members claim or pass on: the daily, the rescue, and gifts."""

from typing import NamedTuple

from bot.engine import gate, wallets
from bot.engine.refusals import CannotReceive, Feature, SwitchedOff
from bot.engine.rulebook import rulebook
from bot.engine.transaction import Transaction
from bot.features.economy.refusals import (
    AccountTooNew,
    DailyNotDue,
    DailyOffered,
    EconomyWhy,
    GiftCap,
    NothingToGive,
    RescueNotDue,
    RescueOffered,
)
from bot.game.chips import CHIP, Chips, PlayerId, Reason, Transfer, wallet, whole
from bot.game.economy import GIFT_SECONDS
from bot.game.parsing.amounts import Amount, resolve
from bot.game.people import Party, Person
from bot.game.refusals import AboveMaximum, Broke, Refusal
from bot.store import ledger, restrictions, servers
from bot.store.servers import WHOLE_SERVER

DAILY_LEEWAY = 1 / 12  # Two hours in a day.


class Gift(NamedTuple):
    """The outcome of a gift."""

    amount: Chips
    left: Chips  # The giver's balance afterwards.
    is_first: bool  # Whether it is this giver's first gift to this member in a day.


class Claimed(NamedTuple):
    """The outcome of a daily or a rescue, with when the next can be claimed."""

    amount: Chips
    balance: Chips
    next_at: float
    # The parts of a daily's amount that features added.
    bonus: Chips = 0
    earned: Chips = 0


def claim_daily(tx: Transaction, server_id: int, person: Person) -> Claimed:
    """Pay the member's daily with any bonus, and the chips that they have yet to claim."""
    economy = servers.economy(tx.db, server_id)
    if not economy.daily_chips:
        raise Refusal(SwitchedOff(Feature.DAILY))
    user_hash, wait = gate.check_member(tx, server_id, person.id), economy.daily_hours * 3600
    due = restrictions.load(tx.db, server_id, user_hash).daily_at + wait
    if due > tx.now:
        raise Refusal(DailyNotDue(due))
    # The next daily may be claimed a little early, but never more than one for each full wait.
    counted_from = int(max(due, tx.now - wait * DAILY_LEEWAY))
    chips = economy.daily_chips * CHIP
    bonus = sum(tx.hooks.daily_bonus.run(tx, server_id, person.id, chips))
    earned = sum(tx.hooks.daily_claimed.run(tx, server_id, person.id))
    claimed = _hand_out(tx, server_id, person, chips + bonus, Reason.DAILY, counted_from + wait)
    restrictions.change(tx.db, server_id, person.id, daily_at=counted_from)
    return claimed._replace(amount=claimed.amount + earned, bonus=bonus, earned=earned)


def ready_daily(tx: Transaction, server_id: int, player: PlayerId) -> Chips:
    """All that claiming the daily would pay now, or 0 if it cannot be claimed."""
    economy = servers.economy(tx.db, server_id)
    due = restrictions.of(tx.db, server_id, player).daily_at + economy.daily_hours * 3600
    if not economy.daily_chips or due > tx.now:
        return 0
    chips = economy.daily_chips * CHIP
    bonus = sum(tx.hooks.daily_bonus.run(tx, server_id, player, chips))
    return chips + bonus + sum(tx.hooks.unclaimed.run(tx, server_id, player))


def claim_rescue(tx: Transaction, server_id: int, person: Person) -> Claimed:
    economy = servers.economy(tx.db, server_id)
    if not economy.rescue_chips:
        raise Refusal(SwitchedOff(Feature.RESCUE))
    gate.check_member(tx, server_id, person.id, to_bet=True)
    if not (rescue := _rescue_for(tx, server_id, person.id)):
        raise Refusal(EconomyWhy.NOT_BROKE)
    wait = economy.rescue_minutes * 60
    _check_rescue_due(tx, server_id, person.id, wait)
    claimed = _hand_out(tx, server_id, person, rescue, Reason.RESCUE, tx.now + wait)
    restrictions.change(tx.db, server_id, person.id, rescue_at=int(tx.now))
    return claimed


def offer_chips(tx: Transaction, server_id: int, player: PlayerId, broke: Broke) -> None:
    """Raise a better refusal than `broke`, offering the daily or rescue, whichever is more."""
    economy = servers.economy(tx.db, server_id)
    daily = ready_daily(tx, server_id, player)
    daily_helps = daily and broke.balance + daily >= broke.minimum
    if economy.rescue_chips and (rescue := _rescue_for(tx, server_id, player)):
        try:
            _check_rescue_due(tx, server_id, player, economy.rescue_minutes * 60)
        except Refusal:
            if not daily_helps:
                raise
        else:
            if not daily_helps or rescue > daily:
                raise Refusal(RescueOffered(broke.balance, broke.minimum, rescue))
    if daily_helps:
        raise Refusal(DailyOffered(broke.balance, broke.minimum, daily))


def give(tx: Transaction, server_id: int, giver: Party, taker: Party, amount: Amount) -> Gift:
    """Move chips from one member to another, within the receiver's limit for the day."""
    economy = servers.economy(tx.db, server_id)
    if not economy.gift_cap:
        raise Refusal(SwitchedOff(Feature.GIFTS))
    giver_hash, taker_hash = _check_parties(tx, server_id, giver, taker, economy.gift_account_days)
    wallets.enrol(tx, server_id, giver.person)
    wallets.enrol_other(tx, server_id, taker.person)
    cap = economy.gift_cap * CHIP
    room = max(
        0, cap - restrictions.gifts_since(tx.db, server_id, taker_hash, tx.now - GIFT_SECONDS)[1]
    )
    free = wallets.balance(tx, server_id, giver.person.id).free
    over_cap = Refusal(GiftCap(taker.person.name, cap, room))
    if not room:
        raise over_cap
    try:
        gift = resolve(amount, balance=free, minimum=CHIP, maximum=room)
    except Refusal as refusal:
        if isinstance(refusal.why, Broke):
            raise Refusal(NothingToGive(free)) from None
        raise over_cap if isinstance(refusal.why, AboveMaximum) else refusal from None
    wallets.check_room(tx, server_id, taker.person.id, gift)
    transfer = Transfer(wallet(giver.person.id), wallet(taker.person.id), gift, Reason.GIFT)
    ledger.post(tx.db, server_id, [transfer], tx.now)
    again = restrictions.has_given(tx.db, server_id, giver_hash, taker_hash, tx.now - GIFT_SECONDS)
    restrictions.add_gift(tx.db, server_id, tx.now, giver_hash, taker_hash, gift)
    return Gift(gift, free - gift, not again)


def _check_parties(
    tx: Transaction, server_id: int, giver: Party, taker: Party, days: int
) -> tuple[bytes, bytes]:
    if taker.person.id == giver.person.id:
        raise Refusal(EconomyWhy.GIFT_TO_SELF)
    giver_hash = gate.check_member(tx, server_id, giver.person.id)
    for party in (giver, taker):
        if days and (old_enough := party.created_at + days * 86_400) > tx.now:
            raise Refusal(AccountTooNew(party.person.name, days, old_enough))
    try:
        return giver_hash, gate.check_member(tx, server_id, taker.person.id)
    except Refusal:
        raise Refusal(CannotReceive(taker.person.name)) from None


def _hand_out(
    tx: Transaction, server_id: int, person: Person, amount: Chips, reason: Reason, next_at: float
) -> Claimed:
    wallets.enrol(tx, server_id, person)
    wallets.check_room(tx, server_id, person.id, amount)
    wallets.mint(tx, server_id, person.id, amount, reason)
    return Claimed(amount, wallets.balance(tx, server_id, person.id).free, next_at)


def _check_rescue_due(tx: Transaction, server_id: int, player: PlayerId, wait: int) -> None:
    due = restrictions.of(tx.db, server_id, player).rescue_at + wait
    if due > tx.now:
        raise Refusal(RescueNotDue(due))


def _rescue_for(tx: Transaction, server_id: int, player: PlayerId) -> Chips:
    """The size of the player's rescue, or 0 unless they are broke.

    Chips that are in play, are waiting to be claimed or were recently given away count as theirs.
    """
    book, allowed = rulebook(tx, server_id), servers.allowed_channels(tx.db, server_id)

    def cheapest(channels: list[int]) -> Chips:
        return min(book.rules(channel_id).min_bet for channel_id in channels) * CHIP

    user_hash = restrictions.hash_user(tx.db, player)
    given, _ = restrictions.gifts_since(tx.db, server_id, user_hash, tx.now - GIFT_SECONDS)
    unclaimed = sum(tx.hooks.unclaimed.run(tx, server_id, player))
    worth = sum(wallets.balance(tx, server_id, player)) + unclaimed + given
    if worth >= cheapest(allowed or [WHOLE_SERVER]):
        return 0
    # It always reaches a bet somewhere, however high the server's limits.
    one_bet = cheapest(allowed or [WHOLE_SERVER, *book.settings]) - whole(worth)
    return max(servers.economy(tx.db, server_id).rescue_chips * CHIP, one_bet)
