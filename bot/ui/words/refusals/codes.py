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
    Why.NO_HANDS_LEFT: Phrase(
        "You've played all your hands. Tap **Standings** to see how you're doing."
    ),
    Why.NOT_A_FINALIST: Phrase(
        "This table is for the finalists. You can watch, or play with `/bj`."
    ),
    Why.OUT_OF_THE_FINAL: Phrase("You're out of the final. The results come when it ends."),
    Why.FINAL_NOT_STARTED: Phrase("The final hasn't started yet. Tap **I'm here** at the table."),
    Why.NOT_YOUR_BET: Phrase(
        "It isn't your turn to bet. Finalists take turns, and bet once each hand."
    ),
    Why.BETWEEN_FINAL_HANDS: Phrase(
        "You have no hand right now. The table shows whose turn it is to bet."
    ),
    Why.FINALISTS_STAY: Phrase(
        "You can't leave a final. If you walk away, I bet the minimum for you."
    ),
    Why.TOURNAMENT_OVER: Phrase(
        "That tournament is over. See the winners with `/blackjack tournament standings`."
    ),
    SessionWhy.QUALIFYING_TABLE_GONE: Phrase(
        "That table has closed, and I finished any hand on it for you. See `/blackjack tournament "
        "standings` and `/blackjack history`."
    ),
    EngineWhy.TWO_TABLES: Phrase(
        "You have a hand at two tables. Tap your move at the table that you mean."
    ),
    Why.NOT_AN_AMOUNT: Phrase(
        "I can't read that amount. Try `100`, `1.5k`, `25%`, `half`, `all`, `min` or `max`."
    ),
    Why.NOT_WHOLE: Phrase("Use a whole number, like `10`."),
    Why.TOO_PRECISE: Phrase("Use two decimals at most, like `7.50`."),
    Why.STALE: Phrase("The table had moved on, so that tap did nothing. Take another look."),
    Why.NOT_SEATED: Phrase(
        "You aren't at this table. Bet with `/blackjack play 100` to join the next round."
    ),
    Why.NO_EARLIER_BET: Phrase("There's no bet to repeat. Tap **Bet…** to choose an amount."),
    Why.NO_BET_TO_DEAL: Phrase("Place a bet first: tap **Bet…**."),
    Why.OTHERS_STILL_BETTING: Phrase(
        "Others are still betting. I'll deal when they're done, or when time runs out."
    ),
    Why.ROUND_UNDER_WAY: Phrase("The cards are already dealt. You can bet on the next round now."),
    Why.NO_HAND: Phrase("You have no hand in play. Place a bet at the table, or type `/bj 100`."),
    SessionWhy.SHARED_HAND_OVER: Phrase(
        "Your hand at the shared table is over, so that command did nothing. The hand above is "
        "at your own table, and you can play it now."
    ),
    Why.NOT_YOUR_TURN: Phrase("It isn't your turn yet. Wait for the 👉 by your name."),
    Why.HAND_FINISHED: Phrase(
        "Your hand is finished. Wait for the others, or bet on the next round."
    ),
    Why.INSURANCE_FIRST: Phrase(
        "The dealer shows an ace. First choose **Insure** or **No insurance** (`/blackjack "
        "insurance 0`)."
    ),
    Why.INSURANCE_ANSWERED: Phrase("You've already answered. Play starts when everyone has."),
    Why.TABLE_CLOSED: Phrase(
        "An admin closed this table. When its last hand is over, `/blackjack play` opens a new "
        "table."
    ),
    Why.TERMS_CHANGED: Phrase(
        "The rules have changed, so I didn't place that bet. Take a look, then bet again."
    ),
    Why.HAND_IN_PLAY: Phrase(
        "You have a hand in play, so I didn't place that bet. Finish your hand first."
    ),
    EngineWhy.GAME_NOT_OFFERED: Phrase("That game isn't offered in this channel."),
    EngineWhy.NO_SOLO: Phrase(
        "Solo play is switched off in this channel. Join the shared table with `/blackjack play`."
    ),
    SessionWhy.SHARED_ALREADY: Phrase("You've already shared that round."),
    SessionWhy.SOLO_TABLE_GONE: Phrase("That table was deleted. `/bj` opens a new table."),
    SessionWhy.PRACTICE_TABLE_GONE: Phrase(
        "This practice table is gone. `/blackjack train drill:table` opens a new one."
    ),
    SessionWhy.NOT_POSTED: Phrase("Discord didn't accept that message. Try again in a moment."),
    Why.ALREADY_SEATED: Phrase("You already have a seat. Place your bet at the table."),
    Why.NO_BET_TO_CLEAR: Phrase(
        "You have no bet to clear. Once the cards are dealt, your bet stays in play."
    ),
    Why.NOT_IN_LINE: Phrase("You aren't in the queue any more."),
    Why.HAND_LEFT: Phrase("You've left the table, so I'm playing that hand for you."),
    Why.NO_HINTS: Phrase(
        "Hints are switched off at this table. You can still tap **Review** after the round."
    ),
    Why.BAD_SEED: Phrase(
        "A seed is 1 to 32 letters (A to Z) and digits, with no spaces, like `Lucky7`."
    ),
    WorkerWhy.BUSY: Phrase("I can't work out the odds right now. Try again in a few seconds."),
    Why.PRIVATE_ROUND: Phrase(
        "That round was played in private. Only its player and the admins can open it."
    ),
    Why.CHART_OUT_OF_DATE: Phrase(
        "The rules have changed, so that chart is out of date. Get a new chart with `/blackjack "
        "strategy`."
    ),
    Why.CHANNEL_BUSY: Phrase(
        "People are playing here. Wait until they finish, or start your game in a thread."
    ),
    Why.NO_HOME_GAME: Phrase("There's no home game here. Host one with `/blackjack home start`."),
    Why.ALREADY_JOINED: Phrase("You're already in this game."),
    Why.ALREADY_STARTED: Phrase("The game has started. Place your bets!"),
    Why.NOT_STARTED: Phrase(
        "The game hasn't started yet. You can bet when the host taps **Start**."
    ),
    Why.TOO_FEW_PLAYERS: Phrase(
        "You need two players: one to deal and one to bet. Wait for someone to join."
    ),
    Why.NOT_IN_THE_GAME: Phrase(
        "This channel has a home game, which has its own chips. Tap **Join** to play, or use "
        "another channel to play with your server balance."
    ),
    Why.IN_FROM_NEXT_ROUND: Phrase(
        "Betting had already started when you joined. You're in from the next round."
    ),
    Why.DEALER_CANNOT_BET: Phrase(
        "You're the dealer, so you don't bet or make moves. You win what the players lose."
    ),
    Why.NEXT_DEALER_UNKNOWN: Phrase(
        "The dealer may change after this round. Place your bet when it ends."
    ),
    Why.OUT_OF_THE_GAME: Phrase(
        "You don't have enough chips for the minimum bet, so you're out of this game."
    ),
    EngineWhy.BANNED: Phrase(
        "An admin has banned you from blackjack in this server. Ask them about it."
    ),
    EngineWhy.NO_CHANNEL: Phrase(
        "The blackjack channel was deleted. Ask an admin to choose a new channel."
    ),
    EngineWhy.ACCOUNT_BUSY: Phrase(
        "Your balance is about to be reset or erased. Finish your game first. If it's a solo "
        "hand, `/blackjack solo` shows it."
    ),
    EngineWhy.SERVER_PURGING: Phrase(
        "I was away for over 30 days, so I'm deleting this server's old data. Try again in a few "
        "minutes for a fresh start."
    ),
    EngineWhy.BAD_BREAK: Phrase(
        "Choose from 1 hour to 1 year, such as `12 hours`, `7d` or `3 months`."
    ),
    EngineWhy.NOT_A_MEMBER: Phrase("They aren't in this server. Choose someone who is."),
    EngineWhy.BOTS_HAVE_NO_CHIPS: Phrase("Bots don't play. Choose a person."),
    Why.NUMBER_NEEDED: Phrase("Type a number, like `500` or `2k`."),
    EngineWhy.NO_TABLE: Phrase("There's no open table in that channel."),
    EngineWhy.STILL_UNDER_WAY: Phrase(
        "An import or a new season is still setting balances. Try again in a minute or two."
    ),
    EngineWhy.NO_NEW_BET: Phrase(
        "You can't buy insurance during a break or a ban. Tap **No insurance** and play your hand."
    ),
    SessionWhy.CANNOT_SHOW: Phrase(
        "Discord isn't letting me show the table right now, so I didn't place your bet. Try again "
        "in ten seconds."
    ),
    SessionWhy.FLOODING: Phrase("That was a bit too fast, so I skipped it. Try again in a second."),
    SessionWhy.SHUTTING_DOWN: Phrase(
        "I'm restarting. Your balance and cards are safe. Try again in a moment."
    ),
}
