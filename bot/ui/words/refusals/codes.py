"""The refusals whose words never change, because they have no details to fill in."""

from enum import Enum

from bot.engine.refusals import (
    EngineWhy,
)
from bot.game.refusals import (
    Why,
)
from bot.session.refusals import SessionWhy
from bot.ui.words.language import Phrase
from bot.worker.pool import WorkerWhy

CODES: dict[Enum, Phrase] = {
    Why.NO_HANDS_LEFT: Phrase("Your qualifying is finished. **Standings** shows how it's going."),
    Why.NOT_A_FINALIST: Phrase(
        "This table is for the finalists. Watch, or play with `/blackjack solo`."
    ),
    Why.OUT_OF_THE_FINAL: Phrase("You're out of the final. The result comes when it ends."),
    Why.FINAL_NOT_BEGUN: Phrase("The final hasn't begun. Tap **I'm here** at its table."),
    Why.NOT_YOUR_BET: Phrase("Finalists bet in turn, once a hand. The table says whose bet it is."),
    Why.BETWEEN_FINAL_HANDS: Phrase(
        "You have no hand in play. The final's table says whose bet it is."
    ),
    Why.FINALISTS_STAY: Phrase(
        "A finalist keeps their seat. If you go, the minimum is bet for you."
    ),
    Why.TOURNAMENT_OVER: Phrase(
        "That tournament is over. `/blackjack tournament standings` has the winners."
    ),
    SessionWhy.QUALIFYING_TABLE_GONE: Phrase(
        "That table has closed, and any hand on it was played out. See `/blackjack tournament "
        "standings` and `/blackjack history`."
    ),
    EngineWhy.TWO_TABLES: Phrase(
        "You're playing at two tables, so I can't tell which that is for. Tap the move at its "
        "table."
    ),
    Why.NOT_AN_AMOUNT: Phrase(
        "I can't read that amount. Try `100`, `1.5k`, `25%`, `half`, `all`, `min` or `max`."
    ),
    Why.NOT_WHOLE: Phrase("Use whole chips, such as `10`."),
    Why.TOO_PRECISE: Phrase("The smallest part of a chip is 0.01. Use two decimals at most."),
    Why.STALE: Phrase("The table had moved on, so that tap changed nothing. Take another look."),
    Why.NOT_SEATED: Phrase(
        "You aren't at this table. Bet with `/blackjack play 100` to join the next round."
    ),
    Why.NO_EARLIER_BET: Phrase(
        "You have no earlier bet here to repeat. Tap **Bet…** to choose one."
    ),
    Why.NO_BET_TO_DEAL: Phrase("Place a bet first: tap **Bet…**."),
    Why.OTHERS_STILL_BETTING: Phrase(
        "Others are still betting. Cards go out when they have, or when time is up."
    ),
    Why.ROUND_UNDER_WAY: Phrase(
        "The cards are already out. You can bet on the next round meanwhile."
    ),
    Why.NO_HAND: Phrase(
        "You have no hand in play. Bet with `/blackjack play 100` to join the next round."
    ),
    Why.NOT_YOUR_TURN: Phrase("It isn't your turn yet. Wait for the 👉 by your name."),
    Why.HAND_FINISHED: Phrase(
        "Your hand is finished. Wait for the others, or bet on the next round."
    ),
    Why.INSURANCE_FIRST: Phrase(
        "The dealer shows an ace. First choose **Insure** or **No insurance** (`/blackjack "
        "insurance 0`)."
    ),
    Why.INSURANCE_ANSWERED: Phrase("You've answered. Play starts when the others have too."),
    Why.TABLE_CLOSED: Phrase(
        "An admin has closed this table. Once its last hand is over, `/blackjack play` opens a new "
        "one."
    ),
    Why.TERMS_CHANGED: Phrase(
        "The game or its rules have changed, so I didn't place that bet. Take a look, then bet "
        "again."
    ),
    Why.HAND_IN_PLAY: Phrase(
        "You have a hand in play, so I didn't place that bet. Finish it first."
    ),
    EngineWhy.NO_SOLO: Phrase(
        "Solo play is switched off in this channel. `/blackjack play` seats you at its table."
    ),
    SessionWhy.SHARED_ALREADY: Phrase("You've shared that round. Play another to share again."),
    SessionWhy.SOLO_TABLE_GONE: Phrase("That table was erased. `/blackjack solo` opens a new one."),
    SessionWhy.HAND_IS_SOLO: Phrase(
        "You have no hand at this channel's table. `/blackjack solo` shows your solo hand."
    ),
    SessionWhy.NOT_POSTED: Phrase("Discord didn't take that message. Try again in a moment."),
    Why.ALREADY_SEATED: Phrase("You have a seat already. Place your bet at the table."),
    Why.NO_BET_TO_TAKE_BACK: Phrase(
        "You have no bet waiting for a deal. One that has been dealt stays in play."
    ),
    Why.NOT_IN_LINE: Phrase("You aren't in line any more, so that tap changed nothing."),
    Why.HAND_LEFT: Phrase("You've left the table, so that hand plays itself."),
    Why.NO_HINTS: Phrase(
        "Hints are switched off at this table. You can still **Review** a round after."
    ),
    Why.BAD_SEED: Phrase(
        "A seed is 1 to 32 letters (A to Z) and digits, with no spaces, like `Lucky7`."
    ),
    WorkerWhy.BUSY: Phrase("I can't work out the odds just now. Try again in a few seconds."),
    Why.PRIVATE_ROUND: Phrase(
        "That round was played in private, so only its player and the admins can open it."
    ),
    Why.CHART_OUT_OF_DATE: Phrase(
        "The rules have changed, so that chart is out of date. `/blackjack strategy` draws a new "
        "one."
    ),
    Why.CHANNEL_BUSY: Phrase(
        "There's a game on here. Wait until it's over, or start yours in a thread."
    ),
    Why.NO_HOME_GAME: Phrase("There's no home game here. `/blackjack home start` opens one."),
    Why.ALREADY_JOINED: Phrase("You're already in this game."),
    Why.ALREADY_BEGUN: Phrase("The game has begun. Place your bets."),
    Why.NOT_BEGUN: Phrase("The game hasn't begun. Bet once the host taps **Begin**."),
    Why.TOO_FEW_PLAYERS: Phrase(
        "It takes two: one to deal and one to bet. Wait for someone to join."
    ),
    Why.NOT_IN_THE_GAME: Phrase(
        "There's a home game on here, with chips of its own. Tap **Join** to play, or use another "
        "channel for your server chips."
    ),
    Why.IN_FROM_NEXT_ROUND: Phrase(
        "Bets were down when you joined, so you're in from the next round."
    ),
    Why.DEALER_CANNOT_BET: Phrase(
        "You're dealing, so you don't bet or choose. You win what they lose."
    ),
    Why.NEXT_DEALER_UNKNOWN: Phrase("The deal may pass after this round, so bet once it's over."),
    Why.OUT_OF_THE_GAME: Phrase(
        "Your stack is under the smallest bet, so you're out of this game."
    ),
    EngineWhy.BANNED: Phrase(
        "An admin has banned you from blackjack in this server. Ask them about it."
    ),
    EngineWhy.NO_CHANNEL: Phrase(
        "The channel for blackjack was deleted. Ask an admin to allow another."
    ),
    EngineWhy.ACCOUNT_BUSY: Phrase(
        "Your chips are about to be reset or erased. Finish your game first: if it's a solo "
        "hand, `/blackjack solo` shows it."
    ),
    EngineWhy.SERVER_PURGING: Phrase(
        "I was away for over 30 days, so I'm deleting this server's old data. Try again in a few "
        "minutes, for a fresh start."
    ),
    EngineWhy.BAD_BREAK: Phrase(
        "Choose from 1 hour to 1 year, such as `12 hours`, `7d` or `3 months`."
    ),
    EngineWhy.NOT_A_MEMBER: Phrase("They aren't in this server. Choose someone who is."),
    EngineWhy.BOTS_HAVE_NO_CHIPS: Phrase("Bots don't play. Choose a person."),
    Why.NUMBER_NEEDED: Phrase("Type a number of chips, such as `500` or `2k`."),
    EngineWhy.NO_TABLE: Phrase("There's no open table in that channel."),
    EngineWhy.STILL_UNDER_WAY: Phrase(
        "An import or a new season is still setting balances. Try again in a minute or two."
    ),
    EngineWhy.NO_NEW_BET: Phrase(
        "Insurance is a new bet, which a break or a ban rules out. Tap **No insurance**, and play "
        "your hand."
    ),
    SessionWhy.CANNOT_SHOW: Phrase(
        "Discord isn't letting me show the table just now, so I staked nothing. Try again in ten "
        "seconds."
    ),
    SessionWhy.FLOODING: Phrase(
        "That's a lot at once, so I skipped this one. Try again in a second."
    ),
    SessionWhy.SHUTTING_DOWN: Phrase(
        "I'm restarting. Your chips and cards are safe: try again shortly."
    ),
}
