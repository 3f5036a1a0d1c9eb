"""Private replies to the slash commands that play."""

from collections.abc import Sequence

from bot.engine.wallets import Balance
from bot.game.chips import PlayerId
from bot.game.hand import INSURANCE_MOVES, Move
from bot.game.people import Person
from bot.game.spots import Position
from bot.game.table.modes.home import HomeView
from bot.game.table.view import TableView
from bot.session.ports import Link
from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.table import hands, several_hands
from bot.ui.table.offers import LEAVE, clear_bet_button
from bot.ui.table.style import Style
from bot.ui.words import side_bets
from bot.ui.words.currency import in_chips, money
from bot.ui.words.language import _
from bot.ui.words.links import go_to
from bot.ui.words.text import (
    bold,
    chips,
    either,
    length,
    lines,
    sentences,
    verbatim,
)
from bot.ui.words.vocabulary import move_at, vocabulary_of

ROOM_FOR_A_HAND = 1600  # Of a plain message's 2,000 characters.


def table_moved(table: Link | None) -> str:
    return sentences(_("The table is at the bottom of the channel."), go_to(table))


def home_started() -> str:
    return _("The game has started! Everyone but the dealer can bet with `/blackjack play`.")


def after_bet(
    view: TableView, player_id: PlayerId, styles: Sequence[Style], table: Link | None
) -> str | Layout:
    """The receipt for a bet, or the player's hand if the bet has already been dealt."""
    player = view.player(player_id)
    if view.home and view.live and not player:
        return awaited_next_round()
    if not (player and player.bet):
        return your_hand(view, player_id, styles, table)
    bet = chips(player.bet)
    if view.live:
        placed = _("Your bet of **{bet}** is in for the next round.").format(bet=bet)
    else:
        placed = _("Your bet of **{bet}** is in.").format(bet=bet)
    if view.final:  # A finalist cannot clear a bet.
        return sentences(placed, go_to(table))
    warning = _("⚠️ The home game is over, so this bet comes from your **server balance**.")
    return layout(
        lines(
            warning if view.standings else None,
            sentences(placed, go_to(table)),
            *(
                f"-# {side_bets.placed(w)} · {side_bets.edge_of(w.on, view.rules)}"
                for w in player.side_bets
            ),
        ),
        row(clear_bet_button(player.bet_since)),
    )


def taken_back() -> str:
    return _("Your bet was refunded. You still have your seat.")


def outdated_bet() -> str:
    """The reply to a player who tries to clear a bet that is no longer waiting."""
    return _("That bet was already dealt, changed or refunded, so there's nothing to clear.")


def in_line(view: TableView, player_id: PlayerId, table: Link | None) -> Layout:
    """The reply to joining the queue: the player's place, or that a seat is already free."""
    waiting = [person.id for person in view.line]
    if player_id not in waiting:
        return layout(
            _("A seat just opened up, and it's yours! Tap **Bet again** at the table."),
            go_to(table),
        )
    return layout(
        _(
            "You're number {place} in the queue. I'll ping you when your seat is ready, and you "
            "can bet then."
        ).format(place=waiting.index(player_id) + 1),
        go_to(table),
        row(button(_("Leave the queue"), LEAVE(0))),
    )


def your_hand(
    view: TableView, player_id: PlayerId, styles: Sequence[Style], table: Link | None
) -> str:
    """The player's hand, the dealer's cards and the legal moves, in the first style that fits."""
    texts = (_your_hand(view, player_id, style.among(view.people())) for style in styles)
    return lines(next(text for text in texts if length(text) <= ROOM_FOR_A_HAND), go_to(table))


def hand_at_a_stuck_table(view: TableView, player_id: PlayerId, styles: Sequence[Style]) -> str:
    """The player's hand, with a note that Discord is not updating the table."""
    advice = _("For now, type your move, like `/blackjack stand`.") if view.live else None
    stuck = sentences(_("-# Discord isn't updating the table."), advice)
    return lines(your_hand(view, player_id, styles, None), stuck)


def _your_hand(view: TableView, player_id: PlayerId, style: Style) -> str:
    dealt = view.dealt
    assert dealt
    position = max(dealt.seats_of(player_id), key=lambda at: bool(dealt.round.seats[at].legal))
    asked = Position.at(dealt.round, position)
    moves = [_with_command(move, asked) for move in dealt.round.seats[position].legal]
    waiting = _("Waiting for the others.") if view.live else None
    return lines(
        hands.dealer_line(dealt, style),
        several_hands.listing(dealt, style)
        if dealt.several_hands
        else hands.seat_lines(dealt, position, style),
        _("Your move: {moves}.").format(moves=either(moves)) if moves else waiting,
        _("🏁 The home game is over. The table shows the standings.") if view.standings else None,
    )


def _with_command(move: Move, position: Position) -> str:
    """A move's label, followed by its slash command if that has a different name."""
    command = "insurance" if move in INSURANCE_MOVES else move.value
    command += " 0" if move is Move.DECLINE else ""
    label = move_at(position, move)
    return (
        bold(label)
        if label.lower() == command
        else _("**{move}** (`/blackjack {command}`)").format(move=label, command=command)
    )


def after_leaving(before: TableView, view: TableView, player_id: PlayerId) -> str:
    """The reply to Leave, which says what happens to the player's hand, bet or place."""
    player, dealer = view.player(player_id), view.live.dealer if view.live else None
    if any(person.id == player_id for person in before.line):
        return _("You've left the queue.")
    seat = before.live.seat_of(player_id) if before.live else None
    if before.live and seat and seat.open_hand is not None:
        return sentences(
            _("You've left the table."), str(vocabulary_of(before.live.round.rules).unattended)
        )
    if player and player.leaving:
        return _("You'll leave after this round. Your hand still counts.")
    if player:
        return _("Your bet was refunded. Leave again to quit the game.")
    if dealer and dealer.id == player_id:
        return _("You'll leave after this round. You still pay its winners.")
    return _("You've left the table. Any undealt bet was refunded.")


def joined(view: TableView, player_id: PlayerId) -> str:
    """The reply to joining a home game."""
    if not view.home:
        return _("The game has ended.")
    stack = next(stack for stack in view.home.stacks if stack.person.id == player_id)
    return _("You're in! You have **{amount}** for this game.").format(amount=in_chips(stack.chips))


def awaited_next_round() -> str:
    """The reply to a player who joins a home game during a round."""
    return _("You're in for the next round! Place your bet when this round ends.")


def home_ended(view: TableView) -> str:
    return _("The game will end after this round.") if view.home else _("The game is over.")


def balance(person: Person, held: Balance, home: HomeView | None, *, own: bool) -> str:
    """A member's balance, and their stack if they are in this channel's home game."""
    apart = (
        _("In this channel's home game: **{amount}**.").format(amount=in_chips(each.chips))
        for each in (home.stacks if home else ())
        if each.person.id == person.id
    )
    return lines(_own_chips(held) if own else _their_chips(verbatim(person.name), held), *apart)


def _own_chips(held: Balance) -> str:
    if not held.staked:
        return _("You have **{amount}**.").format(amount=money(held.free))
    return _("You have **{amount}**, and {staked} more in play.").format(
        amount=money(held.free), staked=chips(held.staked)
    )


def _their_chips(name: str, held: Balance) -> str:
    if not held.staked:
        return _("**{name}** has **{amount}**.").format(name=name, amount=money(held.free))
    return _("**{name}** has **{amount}**, and {staked} more in play.").format(
        name=name, amount=money(held.free), staked=chips(held.staked)
    )
