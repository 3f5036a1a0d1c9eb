"""The jobs that sell and wear items and sell roles. The chips that buy them are destroyed."""

from collections.abc import Collection
from typing import NamedTuple

from bot.engine import gate, wallets
from bot.engine.admin import Admin
from bot.engine.refusals import OnABreak
from bot.engine.transaction import Transaction
from bot.features.rewards import store
from bot.features.rewards.items import ITEMS, TITLES, Outfit, Slot, wardrobe
from bot.features.rewards.refusals import (
    CannotAfford,
    ListingWhy,
    PriceChanged,
    RewardsWhy,
    TooManyRoles,
)
from bot.features.rewards.service import break_end, member_of
from bot.features.rewards.store import RoleOrder
from bot.game.chips import Chips, PlayerId, Reason
from bot.game.refusals import Refusal
from bot.game.table.decor import Decor
from bot.store import community, servers
from bot.store.audit_log import ActionKind, Details
from bot.store.tables import StoredTable
from bot.ui.words.language import Phrase

MOST_ROLES = 25  # As many as one menu holds.


class Shop(NamedTuple):
    """The shop, as one member sees it."""

    balance: Chips
    prices: dict[str, Chips]  # By the items' keys.
    role_prices: dict[int, Chips]
    bought: list[str]
    bought_roles: list[int]
    outfit: Outfit


class Wardrobe(NamedTuple):
    """What a member may wear in each slot, and what they are wearing."""

    choices: dict[Slot, dict[str, Phrase]]
    outfit: Outfit


def decor(tx: Transaction, stored: StoredTable) -> Decor | None:
    """The titles of a round's players, and the card back and felt of an own table's player."""
    assert stored.table.dealt
    players = {person.id for person in stored.table.dealt.people}
    if not (outfits := store.outfits(tx.db, stored.server_id, players)):
        return None
    titles = {player: TITLES[worn.title] for player, worn in outfits.items() if worn.title}
    own = outfits.get(stored.owner or 0, Outfit())
    return Decor(titles, own.card_back, own.felt)


def visit(tx: Transaction, server_id: int, player: PlayerId) -> Shop:
    """Load the shop. Refuses if it is switched off, or if the member is on a break."""
    economy = member_of(tx, server_id, player).economy
    if not economy.shop:
        raise Refusal(RewardsWhy.SHOP_CLOSED)
    if until := break_end(tx, server_id, player):
        raise Refusal(OnABreak(until))
    in_use = roles_in_use(tx, server_id)
    role_prices = store.role_prices(tx.db, server_id)
    return Shop(
        wallets.balance(tx, server_id, player).free,
        {key: item.price(economy) for key, item in ITEMS.items()},
        {role_id: price for role_id, price in role_prices.items() if role_id not in in_use},
        store.bought_items(tx.db, server_id, player),
        store.bought_roles(tx.db, server_id, player),
        store.outfit(tx.db, server_id, player),
    )


def buy(tx: Transaction, server_id: int, player: PlayerId, key: str, agreed: Chips) -> Shop:
    """Sell an item at the price that the member agreed to, and put it on them."""
    gate.check_member(tx, server_id, player)
    shop = visit(tx, server_id, player)
    if key in shop.bought:
        raise Refusal(RewardsWhy.ALREADY_OWNED)
    _charge(tx, server_id, player, shop, shop.prices.get(key), agreed)
    store.add_item(tx.db, server_id, player, key)
    store.wear(tx.db, server_id, player, ITEMS[key].slot, key)
    return visit(tx, server_id, player)


def wardrobe_of(tx: Transaction, server_id: int, player: PlayerId) -> Wardrobe:
    progress = member_of(tx, server_id, player).progress
    bought = store.bought_items(tx.db, server_id, player)
    choices = {slot: wardrobe(slot, progress, bought) for slot in Slot}
    return Wardrobe(choices, store.outfit(tx.db, server_id, player))


def wear(tx: Transaction, server_id: int, player: PlayerId, slot: Slot, key: str) -> Wardrobe:
    """Put on something that the member owns, or with an empty key go back to the usual look."""
    owned = wardrobe_of(tx, server_id, player)
    if key and key not in owned.choices[slot]:
        raise Refusal(RewardsWhy.NOT_OWNED)
    store.wear(tx.db, server_id, player, slot, key)
    return owned._replace(outfit=owned.outfit.with_item(slot, key))


def order_role(tx: Transaction, order: RoleOrder, agreed: Chips) -> None:
    """Charge for a role, unless the member has paid for it before.

    The order stays open until `store.close_order` or `refund`, so a restart can finish it.
    """
    server_id, player, role_id = order
    gate.check_member(tx, server_id, player)
    shop = visit(tx, server_id, player)
    if role_id not in shop.role_prices:
        raise Refusal(RewardsWhy.NOT_FOR_SALE)
    if role_id not in shop.bought_roles:
        _charge(tx, server_id, player, shop, shop.role_prices[role_id], agreed)
        store.add_order(tx.db, order, agreed)


def refund(tx: Transaction, order: RoleOrder) -> None:
    """Cancel an order that is still open, and give its price back."""
    amount = store.delete_order(tx.db, order)
    wallets.mint(tx, order.server_id, order.player, amount, Reason.PURCHASE_REFUNDED)


def set_role_price(
    tx: Transaction, admin: Admin, role_id: int, price: Chips, existing_roles: Collection[int]
) -> bool:
    """Put a role up for sale, or with a price of 0 stop selling it.

    Roles that have been deleted make room for it. Returns whether the shop is switched on.
    """
    server_id = admin.server_id
    prices = store.role_prices(tx.db, server_id)
    for deleted in prices.keys() - set(existing_roles):
        store.save_role_price(tx.db, server_id, deleted, 0)
        del prices[deleted]
    if price:
        if role_id in roles_in_use(tx, server_id):
            raise Refusal(ListingWhy.USED_BY_THE_BOT)
        if role_id not in prices and len(prices) == MOST_ROLES:
            raise Refusal(TooManyRoles(MOST_ROLES))
    if price != prices.get(role_id, 0):
        admin.record(tx, ActionKind.ROLE_PRICE, details=Details(chips=price, role_id=role_id))
        store.save_role_price(tx.db, server_id, role_id, price)
    return servers.economy(tx.db, server_id).shop


def roles_in_use(tx: Transaction, server_id: int) -> set[int]:
    """The manager, moderator and champion's roles. A role that is needed to play may be sold."""
    chosen = community.load(tx.db, server_id)
    return {chosen.manager_role_id, chosen.moderator_role_id, chosen.champion_role_id}


def _charge(
    tx: Transaction,
    server_id: int,
    player: PlayerId,
    shop: Shop,
    price: Chips | None,
    agreed: Chips,
) -> None:
    if price is None:
        raise Refusal(RewardsWhy.NOT_FOR_SALE)
    if price != agreed:
        raise Refusal(PriceChanged(price))
    if price > shop.balance:
        raise Refusal(CannotAfford(price, shop.balance))
    wallets.mint(tx, server_id, player, -price, Reason.PURCHASE)
