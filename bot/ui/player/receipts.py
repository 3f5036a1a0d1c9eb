"""Private replies to the slash commands that play."""

from collections.abc import Sequence

from bot.engine.wallets import Balance
from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.table.banks.home import HomeView
from bot.game.table.view import TableView
from bot.ui.table import hands
from bot.ui.table.style import Style
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import (
    bold,
    chip_count,
    chips,
    either,
    length,
    lines,
    sentences,
    verbatim,
)
from bot.ui.words.vocabulary import vocabulary_of

ROOM_FOR_A_HAND = 1700  # Of a plain message's 2,000 characters.


def table_moved() -> str:
    return _("The table is at the bottom of the channel.")


def home_begun() -> str:
    return _("The game has begun. Bet with `/blackjack play`, unless you're dealing.")


def after_bet(view: TableView, player_id: PlayerId, styles: Sequence[Style]) -> str:
    player = view.player(player_id)
    if not (player and player.bet):
        return your_hand(view, player_id, styles)
    bet = chips(player.bet)
    if view.live:
        placed = _("Your bet of **{bet}** is held for the next round.").format(bet=bet)
    else:
        placed = _("Your bet of **{bet}** is in.").format(bet=bet)
    warning = _("⚠️ The home game is over, so this bet is in **server chips**.")
    return lines(
        warning if view.standings else None,
        sentences(placed, _("`/blackjack leave` takes it back.")),
    )


def your_hand(view: TableView, player_id: PlayerId, styles: Sequence[Style]) -> str:
    texts = (_your_hand(view, player_id, style) for style in styles)
    return next(text for text in texts if length(text) <= ROOM_FOR_A_HAND)


def hand_at_a_stuck_table(view: TableView, player_id: PlayerId, styles: Sequence[Style]) -> str:
    advice = _("Until it's back, type your move, as in `/blackjack stand`.") if view.live else None
    stuck = sentences(_("-# Discord isn't updating the table."), advice)
    return lines(your_hand(view, player_id, styles), stuck)


def _your_hand(view: TableView, player_id: PlayerId, style: Style) -> str:
    dealt = view.dealt
    assert dealt
    position = [person.id for person in dealt.people].index(player_id)
    words = vocabulary_of(dealt.round.rules)
    moves = [bold(words.move(move)) for move in dealt.round.seats[position].legal]
    waiting = _("Waiting for the others.") if view.live else None
    return lines(
        hands.dealer_line(dealt, style),
        hands.seat_lines(dealt, position, style),
        _("Your move: {moves}.").format(moves=either(moves)) if moves else waiting,
        _("🏁 The home game is over. The table shows the standings.") if view.standings else None,
    )


def after_leaving(view: TableView, player_id: PlayerId) -> str:
    player, dealer = view.player(player_id), view.live.dealer if view.live else None
    if player and player.leaving:
        return _("You'll leave after this round. Your hand stays in as it is, and can still win.")
    if player:
        return _("Your bet is back in your stack. Leave again to quit the game.")
    if dealer and dealer.id == player_id:
        return _("You'll leave when this round ends. Your stack still pays it out.")
    return _("You've left the table. Any bet that wasn't dealt is back in your balance.")


def joined(view: TableView, player_id: PlayerId) -> str:
    if not view.home:
        return _("The game has ended.")
    stack = next(stack for stack in view.home.stacks if stack.person.id == player_id)
    return _("You're in, with a stack of **{stack}**.").format(stack=chips(stack.chips))


def home_ended(view: TableView) -> str:
    return _("The game will end after this round.") if view.home else _("The game is over.")


def balance(person: Person, held: Balance, home: HomeView | None, *, own: bool) -> str:
    apart = (
        _("The home game here has its own: a stack of **{stack}**.").format(stack=chips(each.chips))
        for each in (home.stacks if home else ())
        if each.person.id == person.id
    )
    return lines(_own_chips(held) if own else _their_chips(verbatim(person.name), held), *apart)


def _own_chips(held: Balance) -> str:
    free, count = chips(held.free), chip_count(held.free)
    if not held.staked:
        return ngettext("You have **{free}** chip.", "You have **{free}** chips.", count).format(
            free=free
        )
    return ngettext(
        "You have **{free}** chip, and {staked} more in play.",
        "You have **{free}** chips, and {staked} more in play.",
        count,
    ).format(free=free, staked=chips(held.staked))


def _their_chips(name: str, held: Balance) -> str:
    free, count = chips(held.free), chip_count(held.free)
    if not held.staked:
        return ngettext(
            "**{name}** has **{free}** chip.", "**{name}** has **{free}** chips.", count
        ).format(name=name, free=free)
    return ngettext(
        "**{name}** has **{free}** chip, and {staked} more in play.",
        "**{name}** has **{free}** chips, and {staked} more in play.",
        count,
    ).format(name=name, free=free, staked=chips(held.staked))
