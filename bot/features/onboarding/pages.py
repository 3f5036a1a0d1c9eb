"""Set up's pages: four questions, the review of what will change, and the result."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import IntEnum, StrEnum, auto

from discord import ButtonStyle, SelectOption, ui

from bot.engine.time_zones import COMMON_ZONES, zone_of
from bot.features.admin.messages import allowed_channels
from bot.features.admin.panel.pages import TABLE_CHANNELS
from bot.features.onboarding import sizes
from bot.features.onboarding.draft import AMOUNTS, Draft, Limits, Settings
from bot.features.onboarding.service import Outlook
from bot.features.onboarding.sizes import Size
from bot.features.onboarding.store import Balances
from bot.features.onboarding.welcome import play_button
from bot.features.rewards.items import ITEMS
from bot.game.chips import CHIP
from bot.game.economy import Currency, Economy
from bot.game.parsing.currency import LONGEST_NAME
from bot.game.parsing.options import ECONOMY_OPTIONS
from bot.store.servers import NO_CHANNEL
from bot.ui.layout.components import (
    MOST_PICKED,
    Component,
    Layout,
    button,
    channels_menu,
    layout,
    menu,
    row,
)
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import FormRoute, Route
from bot.ui.words.currency import money_in
from bot.ui.words.language import Phrase, _, locales, pgettext
from bot.ui.words.options import change_line, option_line, option_title, values_that_work
from bot.ui.words.text import (
    bold,
    channels,
    chips,
    fitting,
    labelled,
    language_name,
    lines,
    listed,
    number,
    verbatim,
)


class Step(IntEnum):
    """The pages that an admin goes through, in order."""

    CHANNELS = auto()
    LANGUAGE = auto()
    CURRENCY = auto()
    SIZE = auto()
    REVIEW = auto()


class ReadyMade(StrEnum):
    """A currency that needs no typing."""

    CHIPS = auto()
    GEMS = auto()
    COINS = auto()
    STARS = auto()
    COOKIES = auto()

    def currency(self) -> Currency:
        """The currency, with its name in the current language."""
        if self is ReadyMade.CHIPS:
            return Currency()
        name, emoji = _READY_MADE[self]
        return Currency(str(name), emoji)


# Each of these starts with the draft's ticket.
GO_TO = Route[int, Step]("setup-step")
PICK_CHANNELS = Route[int]("setup-channels")
ONE_CHANNEL = Route[int, int]("setup-channel")  # With the channel, or 0 for every channel.
PICK_LANGUAGE = Route[int]("setup-language")
PICK_ZONE = Route[int]("setup-zone")
PICK_CURRENCY = Route[int, ReadyMade]("setup-currency")
CURRENCY_FORM = FormRoute[int]("setup-currency-form")
CURRENCY_TYPED = Route[int]("setup-currency-typed")
PICK_SIZE = Route[int, Size]("setup-size")
KEEP_ROLE_PRICES = Route[int]("setup-role-prices")
SAVE = Route[int]("setup-save")
CANCEL_AND_SAVE = Route[int, int]("setup-cancel-and-save")  # With the tournaments' fingerprint.
INVITE = Route[int]("setup-invite")  # With a channel instead.

NOT_SET = "none"  # A menu's value for no language or no time zone.
STARTED_AGAIN = Phrase("⚠️ That Set up had expired, so here are your current settings again.")
CHANNEL_DELETED = Phrase("⚠️ A channel that you picked was deleted. Please pick again.")

_READY_MADE = {
    # Translators: These four names are plurals that follow an amount, as in "100 gems".
    ReadyMade.GEMS: (Phrase("gems", "currency"), "💎"),
    ReadyMade.COINS: (Phrase("coins", "currency"), "🪙"),
    ReadyMade.STARS: (Phrase("stars", "currency"), "⭐"),
    ReadyMade.COOKIES: (Phrase("cookies", "currency"), "🍪"),
}
_SIZES = {
    Size.KEEP: Phrase("As it is", "size of the economy"),
    Size.FIT: Phrase("Fit the balances", "size of the economy"),
    Size.SMALL: Phrase("Small", "size of the economy"),
    Size.STANDARD: Phrase("Standard", "size of the economy"),
    Size.BIG: Phrase("Big", "size of the economy"),
    Size.HUGE: Phrase("Huge", "size of the economy"),
}
_TITLES = {
    "channels": Phrase("Channels"),
    "language": Phrase("Language"),
    "time_zone": Phrase("Time zone"),
    "currency": Phrase("Currency"),
    "limits": Phrase("Bet limits"),
    "role_prices": Phrase("Role prices"),
}


def channels_page(ticket: int, draft: Draft, here: int, note: str | None) -> Layout:
    wanted = draft.wanted.channels
    picked = [each for each in wanted if each != NO_CHANNEL]
    return _question(
        ticket,
        Step.CHANNELS,
        _("Where can people play?"),
        lines(note, _about_others(draft)),
        row(
            _option(_("Everywhere"), ONE_CHANNEL(ticket, 0), is_chosen=not wanted),
            _option(_("Only here"), ONE_CHANNEL(ticket, here), is_chosen=wanted == (here,)),
        ),
        channels_menu(PICK_CHANNELS(ticket), _("Or pick channels…"), TABLE_CHANNELS, picked)
        if len(picked) <= MOST_PICKED
        else _("-# Change that with `/blackjack-admin channels`."),
        allowed_channels(wanted),
    )


def language_page(ticket: int, draft: Draft, now: float) -> Layout:
    wanted = draft.wanted
    languages = [
        SelectOption(
            label=_language(locale), value=locale or NOT_SET, default=locale == wanted.language
        )
        for locale in (None, *locales())
    ]
    zones = [
        SelectOption(
            label=_zone(zone),
            value=zone or NOT_SET,
            description=_time_in(zone, now) if zone else None,
            default=zone == wanted.time_zone,
        )
        for zone in dict.fromkeys((None, draft.present.time_zone, *COMMON_ZONES))
    ]
    return _question(
        ticket,
        Step.LANGUAGE,
        _("Language and time zone"),
        _about_others(draft),
        _("**Language** that I speak here"),
        menu(PICK_LANGUAGE(ticket), str(_TITLES["language"]), languages),
        _("**Time zone** for tournaments"),
        menu(PICK_ZONE(ticket), str(_TITLES["time_zone"]), zones),
        _("-# For any other zone, use the Server page of `/blackjack-admin rules`."),
    )


def currency_page(ticket: int, draft: Draft, offered: Mapping[ReadyMade, Currency]) -> Layout:
    wanted = draft.wanted.currency
    ready_made = (
        _option(
            f"{currency.emoji} {currency.name}" if currency.name else _("Plain chips"),
            PICK_CURRENCY(ticket, key),
            is_chosen=currency == wanted,
        )
        for key, currency in offered.items()
    )
    # Translators: A button that opens a form for a currency's name and emoji.
    own = _option(_("My own…"), CURRENCY_FORM(ticket), is_chosen=wanted not in offered.values())
    return _question(
        ticket,
        Step.CURRENCY,
        _("What do people play for?"),
        _about_others(draft),
        _("For example: **{example}**").format(example=money_in(wanted, 100 * CHIP)),
        row(*ready_made, own),
    )


def currency_form(ticket: int, current: Currency) -> ui.Modal:
    name, emoji = (ECONOMY_OPTIONS[key] for key in ("currency_name", "currency_emoji"))
    return form(
        str(_TITLES["currency"]),
        CURRENCY_TYPED(ticket),
        text_field(
            name.key,
            option_title(name.key),
            values_that_work(name),
            longest=LONGEST_NAME,
            value=current.name or None,
            required=False,
        ),
        text_field(
            emoji.key,
            option_title(emoji.key),
            values_that_work(emoji),
            longest=60,  # Enough for a server's own emoji, with its id.
            value=current.emoji or None,
            required=False,
        ),
    )


def size_page(ticket: int, outlook: Outlook, balances: Balances | None) -> Layout:
    draft, economy = outlook.draft, outlook.economy
    wanted = draft.wanted

    def is_of_size(settings: Settings, size: Size) -> bool:
        choices = sizes.choices_for(size, draft.present, economy, balances)
        choices.pop("role_prices")
        return settings == settings._replace(**choices)

    def option(size: Size) -> Component:
        is_chosen = is_of_size(wanted, size)
        return _option(str(_SIZES[size]), PICK_SIZE(ticket, size), is_chosen=is_chosen)

    # "As it is" would only double the button of a size that the server already has.
    has_a_size = any(is_of_size(draft.present, size) for size in sizes.STARTING_CHIPS)
    own_sizes = ([] if has_a_size else [Size.KEEP]) + ([Size.FIT] if balances else [])
    after = wanted.applied_to(economy)
    return _question(
        ticket,
        Step.SIZE,
        _("How big are the numbers?"),
        lines(_about_others(draft), _about_balances(balances) if balances else None),
        row(*map(option, own_sizes)) if own_sizes else None,
        row(option(Size.SMALL), option(Size.STANDARD)),
        row(option(Size.BIG), option(Size.HUGE)),
        lines(
            _misfit(wanted.limits, balances) if balances else None,
            labelled(_TITLES["limits"], bold(_limits(wanted.limits))),
            *(option_line(after, key) for key in AMOUNTS),
            labelled(_shop_title(), bold(_shop_prices(after))) if economy.shop else None,
            _("-# Nobody's balance changes."),
        ),
    )


def review_page(ticket: int, outlook: Outlook) -> Layout:
    """What saving would change. Nothing else is changed."""
    draft = outlook.draft
    changes = [f"- {line}" for line in _change_lines(draft, outlook.economy)]
    own_limits = outlook.with_own_limits if "limits" in draft.changes else []
    finish = pgettext("button", "Save") if changes else pgettext("button", "Finish")
    keep_prices = button(_("Keep role prices"), KEEP_ROLE_PRICES(ticket))
    return layout(
        _("## Save these changes?") if changes else _("## Nothing to change"),
        _about_others(draft),
        lines(*changes) or _("Your settings stay as they are. Next, I'll check the channels."),
        row(keep_prices) if "role_prices" in draft.changes else None,
        _("-# Limits that you set for {channels} stay as they are.").format(
            channels=listed(channels(own_limits))
        )
        if own_limits
        else None,
        _("⚠️ This would cancel the tournament in {channels}. I'll ask you first.").format(
            channels=listed(channels([each.place.channel_id for each in outlook.shut_out]))
        )
        if outlook.shut_out
        else None,
        below=[row(_back(ticket, Step.REVIEW), button(finish, SAVE(ticket), ButtonStyle.success))],
    )


def checking() -> Layout:
    return layout(_("Your settings are saved. I'm checking the channels…"))


def result(
    working: Sequence[int], problems: Sequence[str], play_in: int | None, here: int
) -> Layout:
    """How the check went, and the offer of a first hand in the channel `play_in`."""
    checked = (
        _("✅ I checked {channels}, and everything works.").format(
            channels=listed(channels(working))
        )
        if working
        else None
    )
    advice = _("-# After fixing that, run `/blackjack-admin check` in the channel.")
    parts = [
        _("## Saved, but something needs fixing") if problems else _("## 🎉 You're all set!"),
        lines(*fitting(filter(None, (checked, *problems))), advice if problems else None),
    ]
    if play_in is None:
        return layout(*parts)
    if play_in == here:
        return layout(*parts, _("Ready for the first hand?"), below=[row(play_button())])
    offer = _("Ready for the first hand? I can post a **Play** button in {channel}.").format(
        channel=f"<#{play_in}>"
    )
    post = button(_("Post it"), INVITE(play_in), ButtonStyle.success)
    return layout(*parts, offer, below=[row(post)])


def invited(channel_id: int) -> Layout:
    return layout(_("✅ Go to {channel} and tap **Play**.").format(channel=f"<#{channel_id}>"))


def _question(ticket: int, step: Step, title: str, *parts: str | Component | None) -> Layout:
    progress = _("-# Step {step} of {steps} · not saved yet").format(
        step=number(step),
        steps=number(Step.SIZE),  # The review is not a question.
    )
    onward = button(pgettext("page", "Next"), GO_TO(ticket, Step(step + 1)), ButtonStyle.primary)
    return layout(lines(f"### {title}", progress), *parts, below=[row(_back(ticket, step), onward)])


def _back(ticket: int, step: Step) -> Component:
    """The Back button. The first step has one too, so that Next stays in its place."""
    earlier = Step(max(step - 1, Step.CHANNELS))
    return button(pgettext("button", "Back"), GO_TO(ticket, earlier), enabled=earlier != step)


def _option(label: str, custom_id: str, *, is_chosen: bool) -> Component:
    return button(label, custom_id, ButtonStyle.success if is_chosen else ButtonStyle.secondary)


def _about_others(draft: Draft) -> str | None:
    if not draft.overtaken:
        return None
    titles = (_title(name) for name in Settings._fields if name in draft.overtaken)
    return _("⚠️ These were changed by someone else meanwhile, so I kept theirs: {settings}").format(
        settings=listed(titles)
    )


def _about_balances(balances: Balances) -> str:
    return _("A typical member has {typical}, and the leader has {highest}.").format(
        typical=number(balances.typical // CHIP), highest=number(balances.highest // CHIP)
    )


def _misfit(limits: Limits, balances: Balances) -> str | None:
    """A warning if bet limits do not suit the balances that members have."""
    if balances.typical < limits.min_bet * CHIP:
        return _("⚠️ A typical member can't afford this minimum bet.")
    if sizes.is_outgrown(limits, balances):
        return _("⚠️ This maximum bet is tiny for the leader.")
    return None


def _change_lines(draft: Draft, economy: Economy) -> list[str]:
    old, new = draft.present, draft.wanted
    written = {
        "channels": (_channels(old.channels), _channels(new.channels)),
        "language": (_language(old.language), _language(new.language)),
        "time_zone": (_zone(old.time_zone), _zone(new.time_zone)),
        "currency": (_currency(old.currency), _currency(new.currency)),
        "limits": (_limits(old.limits), _limits(new.limits)),
    }
    changed = [_change(_title(name), *written[name]) for name in written if name in draft.changes]
    changed += [
        change_line(key, getattr(old, key), getattr(new, key))
        for key in AMOUNTS
        if key in draft.changes
    ]
    prices = _shop_prices(economy), _shop_prices(new.applied_to(economy))
    if economy.shop and prices[0] != prices[1]:
        changed.append(_change(_shop_title(), *prices))
    return changed + [
        _change(f"<@&{role_id}>", chips(old.role_prices[role_id]), chips(price))
        for role_id, price in new.role_prices.items()
        if price != old.role_prices[role_id]
    ]


def _change(title: str, old: str, new: str) -> str:
    return labelled(title, f"{old} → {bold(new)}")


def _title(name: str) -> str:
    return option_title(name) if name in AMOUNTS else str(_TITLES[name])


def _channels(allowed: Sequence[int]) -> str:
    if not allowed:
        return _("every channel")
    return pgettext("channels", "none") if NO_CHANNEL in allowed else listed(channels(allowed))


def _language(locale: str | None) -> str:
    # Translators: A choice of language. Each member gets the one that their Discord is set to.
    return language_name(locale) if locale else _("Same as Discord")


def _zone(zone: str | None) -> str:
    return str(zone_of(zone)) if zone else _("No time zone")


def _time_in(zone: str, now: float) -> str:
    clock = f"{datetime.fromtimestamp(now, zone_of(zone)):%H:%M}"
    return _("It's {time} there now.").format(time=clock)


def _currency(currency: Currency) -> str:
    name = verbatim(currency.name) if currency.name else pgettext("the usual currency", "chips")
    return f"{currency.emoji} {name}".lstrip()


def _limits(limits: Limits) -> str:
    return _("{low} to {high}").format(low=number(limits.min_bet), high=number(limits.max_bet))


def _shop_title() -> str:
    return _("Shop prices")


def _shop_prices(economy: Economy) -> str:
    prices = [item.price(economy) for item in ITEMS.values()]
    return _("{low} to {high}").format(low=chips(min(prices)), high=chips(max(prices)))
