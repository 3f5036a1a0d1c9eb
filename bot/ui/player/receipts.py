"""Private replies to the slash commands that play."""

from collections.abc import Sequence

from bot.engine.wallets import Balance
from bot.game.banks.home_state import HomeView
from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.table.view import TableView
from bot.ui.table import hands
from bot.ui.table.style import Style
from bot.ui.words.text import chips, length, lines, listed, verbatim
from bot.ui.words.vocabulary import vocabulary_of

ROOM_FOR_A_HAND = 1700  # Of a plain message's 2,000 characters.
TABLE_MOVED = "The table is at the bottom of the channel."
HOME_BEGUN = "The game has begun. Bet with `/blackjack play`, unless you're dealing."


def after_bet(view: TableView, player_id: PlayerId, styles: Sequence[Style]) -> str:
    player = view.player(player_id)
    if not (player and player.bet):
        return your_hand(view, player_id, styles)
    when = "held for the next round" if view.live else "in"
    return lines(
        "⚠️ The home game is over, so this bet is in **server chips**." if view.standings else None,
        f"Your bet of **{chips(player.bet)}** is {when}. `/blackjack leave` takes it back.",
    )


def your_hand(view: TableView, player_id: PlayerId, styles: Sequence[Style]) -> str:
    texts = (_your_hand(view, player_id, style) for style in styles)
    return next(text for text in texts if length(text) <= ROOM_FOR_A_HAND)


def hand_at_a_stuck_table(view: TableView, player_id: PlayerId, styles: Sequence[Style]) -> str:
    advice = " Until it's back, type your move, as in `/blackjack stand`." if view.live else ""
    return f"{your_hand(view, player_id, styles)}\n-# Discord isn't updating the table.{advice}"


def _your_hand(view: TableView, player_id: PlayerId, style: Style) -> str:
    dealt = view.dealt
    assert dealt
    position = [person.id for person in dealt.people].index(player_id)
    labels = vocabulary_of(dealt.round.rules).moves
    moves = [f"**{labels[move]}**" for move in dealt.round.seats[position].legal]
    waiting = "Waiting for the others." if view.live else None
    return lines(
        hands.dealer_line(dealt, style),
        hands.seat_lines(dealt, position, style),
        f"Your move: {listed(moves, 'or')}." if moves else waiting,
        "🏁 The home game is over. The table shows the standings." if view.standings else None,
    )


def after_leaving(view: TableView, player_id: PlayerId) -> str:
    player, dealer = view.player(player_id), view.live.dealer if view.live else None
    if player and player.leaving:
        return "You'll leave after this round. Your hand stays in as it is, and can still win."
    if player:
        return "Your bet is back in your stack. Leave again to quit the game."
    if dealer and dealer.id == player_id:
        return "You'll leave when this round ends. Your stack still pays it out."
    return "You've left the table. Any bet that wasn't dealt is back in your balance."


def joined(view: TableView, player_id: PlayerId) -> str:
    if not view.home:
        return "The game has ended."
    stack = next(stack for stack in view.home.stacks if stack.person.id == player_id)
    return f"You're in, with a stack of **{chips(stack.chips)}**."


def home_ended(view: TableView) -> str:
    return "The game will end after this round." if view.home else "The game is over."


def balance(person: Person, held: Balance, home: HomeView | None, *, own: bool) -> str:
    who = "You have" if own else f"**{verbatim(person.name)}** has"
    staked = f", and {chips(held.staked)} more in play" if held.staked else ""
    stacks = [stack for stack in home.stacks if stack.person.id == person.id] if home else []
    apart = (f"The home game here has its own: a stack of **{chips(s.chips)}**." for s in stacks)
    return lines(f"{who} **{chips(held.free)}** chips{staked}.", *apart)
