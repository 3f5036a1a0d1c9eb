"""The panel's controls for roles, channels and the time zone, and what a change says."""

from collections.abc import Container, Sequence
from datetime import datetime
from enum import StrEnum, auto

from discord import ButtonStyle, ChannelType, ui

from bot.engine.time_zones import zone_of
from bot.features.admin.messages import allowed_channels
from bot.features.admin.panel.pages import PanelPage, page_layout
from bot.features.seasons.champion_role import create_button, with_an_offer
from bot.store.community import Community
from bot.store.servers import WHOLE_SERVER
from bot.ui.layout.components import Component, Layout, button, channel_menu, layout, role_menu, row
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import FormRoute, Route
from bot.ui.words.language import _, pgettext
from bot.ui.words.text import channels, lines, listed, sentences


class Use(StrEnum):
    """What a role or a channel is chosen for."""

    MANAGER = auto()
    MODERATOR = auto()
    CHAMPION = auto()
    REQUIRED = auto()
    LOG = auto()
    WINNERS = auto()


# Only someone with Manage Server may change these, so that a manager can neither appoint more staff
# nor act unseen.
SENSITIVE = (Use.MANAGER, Use.MODERATOR, Use.LOG)

CHOICE = Route[Use, int]("panel-use")  # With the panel's scope.
# With the role or channel that the message shows, and the channel that a required role is for.
SWITCH_OFF = Route[Use, int, int]("use-off")
ZONE_FORM = FormRoute[int]("zone-form")  # With the panel's scope.
ZONE_TYPED = Route[int]("zone-typed")  # With the panel's scope.

_POSTABLE = [ChannelType.text, ChannelType.news]


def server_page(
    now: Community,
    allowed: Sequence[int],
    zone: str | None,
    gone: Container[int],
    scope: int,
    *notes: str | None,
) -> Layout:
    """The Server page. `gone` holds deleted roles and channels, which a menu cannot show."""

    def control(use: Use, caption: str, current: int) -> list[str | Component]:
        shown, custom_id = None if current in gone else current, CHOICE(use, scope)
        empty = _("It was deleted. Choose another…") if current in gone else _("None. Choose one…")
        if use in (Use.LOG, Use.WINNERS):
            return [caption, channel_menu(custom_id, empty, _POSTABLE, shown)]
        return [caption, role_menu(custom_id, empty, shown)]

    needs_a_role = not now.champion_role_id or now.champion_role_id in gone
    return page_layout(
        PanelPage.SERVER,
        scope,
        lines(*notes),
        *control(Use.LOG, _("**Log channel** gets every admin action."), now.log_channel_id),
        *control(Use.WINNERS, _("**Weekly winners** go here on Mondays."), now.winners_channel_id),
        *control(
            Use.CHAMPION, _("**Champion's role** goes to the latest winner."), now.champion_role_id
        ),
        row(create_button(now.champion_role_id)) if needs_a_role else None,
        *control(
            Use.MANAGER, _("**Manager role** can use the admin commands."), now.manager_role_id
        ),
        *control(
            Use.MODERATOR, _("**Moderator role** can kick, ban and hide."), now.moderator_role_id
        ),
        _("**Time zone** for tournaments: {zone}").format(zone=zone_of(zone))
        if zone
        else _("**Time zone** for tournaments: none. Set one to type starts like `friday 8pm`."),
        row(button(_("Time zone…"), ZONE_FORM(scope))),
        lines(allowed_channels(allowed), _("-# Change that with `/blackjack-admin channels`.")),
    )


def current_setting(use: Use, chosen: int, channel_id: int) -> Layout:
    """Show the role or channel chosen for a use, with a button that switches it off if it is on."""
    role, channel, where = f"<@&{chosen}>", f"<#{chosen}>", f"<#{channel_id}>"
    match use, bool(chosen):
        case Use.MANAGER, True:
            text = _("The manager role is {role}. It can use the admin commands.").format(role=role)
        case Use.MODERATOR, True:
            text = sentences(
                _("The moderator role is {role}.").format(role=role), _moderators_can()
            )
        case Use.LOG, True:
            text = _("I post every admin action in {channel}.").format(channel=channel)
        case Use.WINNERS, True:
            text = _("I post the week's winners in {channel}.").format(channel=channel)
        case Use.CHAMPION, True:
            text = _("The champion's role is {role}.").format(role=role)
        case Use.REQUIRED, True:
            text = _("Players need {role} to bet in {channel}.").format(role=role, channel=where)
        case Use.WINNERS, False:
            text = _("There's no winners' channel. To set one, run this again with `channel`.")
        case Use.CHAMPION, False:
            text = _("There's no champion's role. To set one, run this again with `role`.")
            return with_an_offer(text, 0)
        case Use.REQUIRED, False:
            text = _(
                "No role is needed to play in {channel}. To require one, run this again with "
                "`role`."
            ).format(channel=where)
        case Use.MANAGER, False:
            text = _("There's no manager role. To set one, run this again with `role`.")
        case Use.MODERATOR, False:
            text = _("There's no moderator role. To set one, run this again with `role`.")
        case _:
            text = _("There's no log channel. To set one, run this again with `channel`.")
    switch_off = button(
        pgettext("button", "Switch off"), SWITCH_OFF(use, chosen, channel_id), ButtonStyle.danger
    )
    return layout(text, row(switch_off) if chosen else None)


def zone_form(scope: int) -> ui.Modal:
    hint = _("A big city, Europe/Berlin, ET or UTC+2. Leave it empty for none.")
    field = text_field("zone", _("Time zone"), hint, required=False)
    return form(_("Change a setting"), ZONE_TYPED(scope), field)


def zone_changed(zone: str | None, now: float) -> str:
    if not zone:
        return _("✅ No time zone is set. Add one to each start time, as in `friday 8pm ET`.")
    done = _("✅ The time zone is {zone}.").format(zone=zone_of(zone))
    clock = f"{datetime.fromtimestamp(now, zone_of(zone)):%H:%M}"
    return sentences(done, _("It's {time} there now.").format(time=clock))


def required_role_control(
    scope: int, role_id: int, gone: Container[int], others: Sequence[int]
) -> list[str | Component]:
    """The menu for the role needed to play in a channel, or for the whole server, a note."""
    if scope == WHOLE_SERVER and others:
        return [_("-# A role is needed in {channels}.").format(channels=listed(channels(others)))]
    if scope == WHOLE_SERVER:
        return [_("-# To limit a channel's tables to one role, pick the channel below.")]
    empty = _("It was deleted. Choose another…") if role_id in gone else _("None. Choose one…")
    return [
        _("**Role needed to play** in {channel}").format(channel=f"<#{scope}>"),
        role_menu(CHOICE(Use.REQUIRED, scope), empty, None if role_id in gone else role_id),
    ]


def what_changed(use: Use, chosen: int, channel_id: int) -> str:
    """The note that confirms a choice of role or channel. `chosen` is 0 for none."""
    role, channel, where = f"<@&{chosen}>", f"<#{chosen}>", f"<#{channel_id}>"
    match use, bool(chosen):
        case Use.MANAGER, True:
            done = _("✅ {role} is now the manager role.").format(role=role)
            return lines(done, _how_to_show_the_command())
        case Use.MANAGER, False:
            return _("✅ There's no manager role. Admin commands need **Manage Server**.")
        case Use.MODERATOR, True:
            done = _("✅ {role} is now the moderator role.").format(role=role)
            return lines(sentences(done, _moderators_can()), _how_to_show_the_command())
        case Use.MODERATOR, False:
            return _("✅ There's no moderator role.")
        case Use.CHAMPION, True:
            return _(
                "✅ {role} goes to the latest champion, and moves on with each new one."
            ).format(role=role)
        case Use.CHAMPION, False:
            return _("✅ There's no champion's role. I'll take it back from whoever I gave it to.")
        case Use.REQUIRED, True:
            return _(
                "✅ Players now need {role} to bet in {channel} and its threads. That includes "
                "solo tables and admins. Hands in play will be finished."
            ).format(channel=where, role=role)
        case Use.REQUIRED, False:
            return _("✅ No role is needed to play in {channel}.").format(channel=where)
        case Use.LOG, True:
            return _(
                "✅ I'll post every admin action in {channel}, with its reason. Anyone who can see "
                "that channel can read them."
            ).format(channel=channel)
        case Use.LOG, False:
            return _("✅ There's no log channel. `/blackjack-admin log` still has every action.")
        case Use.WINNERS, True:
            return _(
                "✅ I'll post the week's winners in {channel} every Monday (UTC), starting now "
                "with any from last week. Season winners go there too."
            ).format(channel=channel)
    return _("✅ I won't post the weekly winners.")


def _moderators_can() -> str:
    return _(
        "Moderators can kick, ban and hide members, close tables and read the log. They can't "
        "change balances or rules."
    )


def _how_to_show_the_command() -> str:
    return _(
        "Discord still hides `/blackjack-admin` from them. To show it, open **Server Settings → "
        "Integrations**, choose this bot, then `/blackjack-admin`, and add the role."
    )
