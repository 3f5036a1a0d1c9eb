"""The shop's pages: its front, the preview that asks before charging, and the admins' replies."""

from discord import ButtonStyle, SelectOption

from bot.features.rewards import routes
from bot.features.rewards.items import ITEMS, TITLES, Item, Slot
from bot.features.rewards.labels import Exhibit
from bot.features.rewards.shop import Shop
from bot.features.seasons.champion_role import doubt_about
from bot.game.cards import CARDS_BY_CODE
from bot.game.chips import CHIP, Chips
from bot.game.people import Person
from bot.pictures.labels import FeltHand, Scene
from bot.ui.layout.components import GOLD, Component, Layout, Picture, button, layout, menu, row
from bot.ui.table.style import PLAIN
from bot.ui.words.currency import money, plain_money
from bot.ui.words.language import Phrase, _, pgettext
from bot.ui.words.text import chips, likeness, lines, listed, sentences

_MENUS = {
    Slot.CARD_BACK: Phrase("Card backs…"),
    Slot.FELT: Phrase("Felts…"),
    Slot.TITLE: Phrase("Titles…"),
}
_WHERE_IT_SHOWS = {
    Slot.CARD_BACK: Phrase("This card back shows on the dealer's hole card at your own table."),
    Slot.FELT: Phrase(
        "This felt shows on your profile and on the rounds that you share. To play on it, tap "
        "**Options** at your own table and pick the felt style."
    ),
    Slot.TITLE: Phrase("This title shows beside your name at every table, and on your profile."),
}


def exhibits(slot: Slot) -> tuple[Exhibit, ...]:
    return tuple(Exhibit(item.key, str(item.name)) for item in ITEMS.values() if item.slot is slot)


def window_picture(jpeg: bytes) -> Picture:
    backs, felts = (listed(e.name for e in exhibits(s)) for s in (Slot.CARD_BACK, Slot.FELT))
    description = _("Card backs: {backs}. Felts: {felts}.").format(backs=backs, felts=felts)
    return Picture("shop.jpg", jpeg, description)


def front(shop: Shop, role_names: dict[int, str], picture: Picture | None) -> Layout:
    """The shop's first page. `role_names` has the roles that can be given right now."""

    def option(name: str, value: object, price: Chips, *, is_owned: bool) -> SelectOption:
        detail = pgettext("in the shop", "Owned") if is_owned else plain_money(price)
        return SelectOption(label=name, value=str(value), description=detail)

    menus = [
        menu(
            routes.SHOW_ITEM(slot),
            str(placeholder),
            (
                option(str(item.name), key, shop.prices[key], is_owned=key in shop.bought)
                for key, item in ITEMS.items()
                if item.slot is slot
            ),
        )
        for slot, placeholder in _MENUS.items()
    ]
    roles = [
        option(
            name if likeness(name) else "?",  # Discord refuses a blank label.
            role_id,
            shop.role_prices[role_id],
            is_owned=role_id in shop.bought_roles,
        )
        for role_id, name in role_names.items()
    ]
    invitation = _("You have **{balance}**. Pick something to preview it.").format(
        balance=money(shop.balance)
    )
    return layout(
        lines(_("## Shop"), invitation),
        picture.component() if picture else None,
        *menus,
        menu(routes.SHOW_ROLE(), _("Roles…"), roles) if roles else None,
        _("-# Nothing here changes the odds."),
        colour=GOLD,
        picture=picture,
    )


def scene_with(item: Item, shop: Shop, person: Person) -> Scene:
    """A hand at the member's own table, as it would look with the item."""
    outfit = shop.outfit.with_item(item.slot, item.key)
    hand = FeltHand(
        name=PLAIN.unescaped_name(person),
        other_name=pgettext("profile", "Player"),
        title=str(TITLES.get(outfit.title, "")),
        cards=(CARDS_BY_CODE["AS"], CARDS_BY_CODE["KH"]),
        total="21",
        stake=100 * CHIP,
        amount=chips(100 * CHIP),
    )
    dealer = FeltHand(name=_("Dealer"), cards=(CARDS_BY_CODE["9D"],), face_down=1)
    return Scene(
        dealer=dealer, motto="♠ ♥ ♦ ♣", hands=(hand,), felt=outfit.felt, card_back=outfit.card_back
    )


def preview_picture(item: Item, jpeg: bytes) -> Picture:
    return Picture("preview.jpg", jpeg, _("A preview of {item} at a table").format(item=item.name))


def item_page(item: Item, shop: Shop, picture: Picture | None, *, is_new: bool = False) -> Layout:
    """An item's preview, with the question whether to buy it or the news that it is theirs."""
    price = shop.prices[item.key]
    buttons: list[Component]
    if is_new:
        heading = _("## 🎉 {item} is yours!").format(item=item.name)
        text, buttons = sentences(_("You're using it now."), _left(shop.balance)), []
    elif item.key not in shop.bought:
        heading = f"## {item.name}"
        text, buttons = _question(price, shop, routes.BUY_ITEM(item.key, price))
    elif item.key in shop.outfit:
        heading, text, buttons = f"## {item.name}", _("You're using it now."), []
    else:
        heading, text = f"## {item.name}", _("You own this.")
        buttons = [button(_("Use it"), routes.USE_ITEM(item.key), ButtonStyle.primary)]
    return layout(
        lines(heading, str(_WHERE_IT_SHOWS[item.slot])),
        picture.component() if picture else None,
        text,
        below=[row(_back_button(), *buttons)],
        colour=GOLD,
        picture=picture,
    )


def role_page(role_id: int, shop: Shop, *, has_it: bool) -> Layout:
    """A role, with the question whether to buy it."""
    price = shop.role_prices[role_id]
    buy = routes.BUY_ROLE(role_id, price)
    if has_it:
        text, buttons = _("You have this role."), list[Component]()
    elif role_id in shop.bought_roles:  # Discord takes every role from a member who leaves.
        text = _("You bought this role before, so it's free.")
        buttons = [button(_("Get it back"), buy, ButtonStyle.success)]
    else:
        text, buttons = _question(price, shop, buy)
    return layout(
        lines(f"## <@&{role_id}>", _("This is a role in this server.")),
        text,
        below=[row(_back_button(), *buttons)],
        colour=GOLD,
    )


def role_bought(role_id: int, balance: Chips) -> Layout:
    heading = _("## 🎉 {item} is yours!").format(item=f"<@&{role_id}>")
    return layout(lines(heading, _left(balance)), below=[row(_back_button())], colour=GOLD)


def role_listed(role_id: int, price: Chips, *, is_shop_open: bool) -> Layout:
    """The reply to an admin who has set a role's price."""
    role = f"<@&{role_id}>"
    if not price:
        text = _("✅ {role} isn't for sale now. Members who bought it keep it.").format(role=role)
        return layout(text)
    closed = _(
        "The shop is switched off. Open it with `/blackjack-admin economy setting:shop value:yes`."
    )
    return layout(
        _("✅ {role} is in the shop for **{price}**.").format(role=role, price=money(price)),
        None if is_shop_open else closed,
        _("-# To stop selling it, set its price to `0`."),
    )


def cannot_check(role_id: int, price: Chips, hidden_channels: int) -> Layout:
    """Ask whether to sell a role whose powers the bot cannot check in every channel."""
    advice = _(
        "Anyone who buys it can do all that it allows. A new role with no permissions is safe. "
        "Nothing has changed yet."
    )
    anyway = button(_("Sell this role"), routes.SELL_ROLE_ANYWAY(role_id, price))
    return layout(doubt_about(role_id, hidden_channels), advice, below=[row(anyway)])


def _question(price: Chips, shop: Shop, buy: str) -> tuple[str, list[Component]]:
    """The text and the button that ask whether to pay a price."""
    if price > shop.balance:
        text = _("It costs **{price}**. You need {missing} more.").format(
            price=money(price), missing=chips(price - shop.balance)
        )
        return text, []
    question = _("Buy it for **{price}**? You have {balance}.").format(
        price=money(price), balance=chips(shop.balance)
    )
    final = _("-# You can't sell it back or give it away.")
    return lines(question, final), [button(pgettext("shop", "Buy"), buy, ButtonStyle.success)]


def _left(balance: Chips) -> str:
    return _("You have {balance} left.").format(balance=money(balance))


def _back_button() -> Component:
    return button(pgettext("button", "Back"), routes.SHOP_FRONT())
