"""Reads the settings that Set up covers, and saves a draft through the admin commands' own jobs."""

from collections.abc import Collection
from typing import NamedTuple

from bot.engine.admin import Admin
from bot.engine.rulebook import rulebook
from bot.engine.transaction import Transaction
from bot.features.admin import community, settings
from bot.features.onboarding.draft import AMOUNTS, Draft, Limits, Settings
from bot.features.rewards.shop import set_role_price
from bot.features.rewards.store import role_prices
from bot.features.tournaments.store import Tournament
from bot.game.economy import Economy
from bot.store import servers
from bot.store.servers import WHOLE_SERVER


class Outlook(NamedTuple):
    """A draft that is up to date, with the rest of what its pages show."""

    draft: Draft
    economy: Economy  # As it is now.
    shut_out: list[Tournament]  # Saving would cancel these.
    with_own_limits: list[int]  # Channels that the server's bet limits do not fully reach.


def present_settings(tx: Transaction, server_id: int) -> Settings:
    economy, rules = servers.economy(tx.db, server_id), rulebook(tx, server_id).rules(WHOLE_SERVER)
    return Settings(
        channels=tuple(sorted(servers.allowed_channels(tx.db, server_id))),
        language=servers.fixed_languages(tx.db).get(server_id),
        time_zone=servers.time_zone(tx.db, server_id),
        currency=economy.currency,
        limits=Limits(rules.min_bet, rules.max_bet),
        role_prices=role_prices(tx.db, server_id),
        **{key: getattr(economy, key) for key in AMOUNTS},
    )


def outlook(tx: Transaction, server_id: int, draft: Draft) -> Outlook:
    draft = draft.caught_up(present_settings(tx, server_id))
    new_list = list(draft.wanted.channels) if "channels" in draft.changes else []
    with_own_limits = [
        channel_id
        for channel_id, own in rulebook(tx, server_id).settings.items()
        if channel_id != WHOLE_SERVER and own.keys() & Limits._fields
    ]
    shut_out = settings.tournaments_outside(tx, server_id, new_list)
    return Outlook(draft, servers.economy(tx.db, server_id), shut_out, with_own_limits)


def save(
    tx: Transaction, admin: Admin, shown: Draft, agreed: int | None, existing_roles: Collection[int]
) -> bool:
    """Make all of a draft's changes, and return True.

    If someone else has changed one of the same settings since it was shown, change nothing and
    return False. `agreed` is the fingerprint of the tournaments that the admin agreed to cancel.
    """
    draft = shown.caught_up(present_settings(tx, admin.server_id))
    if draft.overtaken != shown.overtaken:
        return False
    changes, wanted = draft.changes, draft.wanted
    if "channels" in changes:
        settings.choose_channels(tx, admin, list(wanted.channels), agreed)
    if "language" in changes:
        community.set_language(tx, admin, wanted.language)
    # These jobs do nothing, and log nothing, for a value that stays as it is.
    community.set_time_zone(tx, admin, wanted.time_zone)
    settings.set_economy(tx, admin, "currency_name", wanted.currency.name)
    settings.set_economy(tx, admin, "currency_emoji", wanted.currency.emoji)
    for key in AMOUNTS:
        settings.set_economy(tx, admin, key, getattr(wanted, key))
    if "limits" in changes:  # After the economy, because this redraws tables, which show it too.
        settings.set_rules(tx, admin, WHOLE_SERVER, wanted.limits._asdict())
    if "role_prices" in changes:
        for role_id in wanted.role_prices.keys() & existing_roles:
            set_role_price(tx, admin, role_id, wanted.role_prices[role_id], existing_roles)
    return True
