"""Refusals in words. Each names the cause, and what to do instead."""

from collections.abc import Iterable
from enum import Enum
from string import Formatter
from typing import Any

from msgspec import structs

from bot.engine.refusals import (
    AccountTooNew,
    BalanceCap,
    CannotReceive,
    DailyNotDue,
    EngineWhy,
    Feature,
    GiftCap,
    NotAtATable,
    NotBanned,
    OnABreak,
    RescueNotDue,
    RescueOffered,
    SwitchedOff,
    TheyHaveLess,
    WrongChannel,
)
from bot.game.hand import Move
from bot.game.parsing.options import (
    BadValue,
    LimitsCross,
    LimitsCrossElsewhere,
    NotInThisGame,
    OptionWhy,
    UnknownOption,
)
from bot.game.refusals import (
    AboveMaximum,
    AlreadyBet,
    AmbiguousAmount,
    BelowMinimum,
    Broke,
    CannotAffordMove,
    CannotMove,
    Cause,
    HomeGameFull,
    HostOnly,
    InsuranceRange,
    OverBalance,
    Refusal,
    TableFull,
    TooManySeeds,
    Why,
)
from bot.game.rules import Rules
from bot.game.variants import PRESETS
from bot.session.refusals import BotLacks, MemberLacks, MovedRecently, NoBot, Permission, SessionWhy
from bot.ui.words import options, text
from bot.ui.words.vocabulary import vocabulary_of
from bot.worker.pool import WorkerWhy

_SIT_DOWN = "Bet with `/blackjack play 100` to join the next round."
_FEATURES = {
    Feature.DAILY: "Daily chips",
    Feature.RESCUE: "Rescue chips",
    Feature.GIFTS: "Gifts",
    Feature.LEADERBOARD: "Leaderboards",
    Feature.HOME_GAMES: "Home games",
}
# As Discord's settings show them.
_PERMISSIONS = {
    Permission.VIEW_CHANNEL: "View Channel",
    Permission.SEND_MESSAGES: "Send Messages",
    Permission.SEND_IN_THREADS: "Send Messages in Threads",
    Permission.CONNECT: "Connect",
    Permission.ATTACH_FILES: "Attach Files",
    Permission.USE_COMMANDS: "Use Application Commands",
}


def permission_names(permissions: Iterable[Permission]) -> str:
    return text.listed(f"**{_PERMISSIONS[each]}**" for each in permissions)


def _choices(names: Iterable[str]) -> str:
    return text.either(f"`{name}`" for name in names)


WORDING: dict[Enum | type[Cause], str] = {
    Why.NOT_AN_AMOUNT: "I can't read that amount. Try `100`, `1.5k`, `25%`, `half`, `all`, "
    "`min` or `max`.",
    AmbiguousAmount: "That could mean {small} or {large}. Type the one you want.",
    Why.NOT_WHOLE: "Use whole chips, such as `10`.",
    Why.TOO_PRECISE: "The smallest part of a chip is 0.01. Use two decimals at most.",
    BelowMinimum: "The minimum is {minimum:chips}. Try that or more.",
    AboveMaximum: "The maximum is {maximum:chips}. Try that or less.",
    OverBalance: "That's more than your balance of {balance:chips}. Try less, or `all`.",
    Broke: "Your balance of {balance:chips} is under the minimum of {minimum:chips}. Try "
    "a table with lower limits, or see if `/blackjack daily` has chips for you.",
    Why.STALE: "The table had moved on, so that tap changed nothing. Take another look.",
    TableFull: "Every seat is taken (there are {seats}). Wait for someone to sit out a "
    "round, or start a table in another channel or a thread.",
    Why.NOT_SEATED: f"You aren't at this table. {_SIT_DOWN}",
    Why.NO_EARLIER_BET: "You have no earlier bet here to repeat. Tap **Bet…** to choose one.",
    AlreadyBet: "Your bet of {bet:chips} is already in. Tap **Bet…** to change it.",
    Why.NO_BET_TO_DEAL: "Place a bet first: tap **Bet…**.",
    Why.OTHERS_STILL_BETTING: "Others are still betting. Cards go out when they have, or when "
    "time is up.",
    Why.ROUND_UNDER_WAY: "The cards are already out. You can bet on the next round meanwhile.",
    Why.NO_HAND: f"You have no hand in play. {_SIT_DOWN}",
    Why.NOT_YOUR_TURN: "It isn't your turn yet. Wait for the 👉 by your name.",
    Why.HAND_FINISHED: "Your hand is finished. Wait for the others, or bet on the next round.",
    Why.INSURANCE_FIRST: "The dealer shows an ace. First choose **Insure** or **No insurance** "
    "(`/blackjack insurance 0`).",
    Why.INSURANCE_ANSWERED: "You've answered. Play starts when the others have too.",
    Why.INSURANCE_NOT_OFFERED: "Insurance is offered only when the dealer has just dealt "
    "themselves an ace. {hit} or {stand} instead.",
    InsuranceRange: "Insurance is 0.01 to {maximum:chips}, half your bet. `0` declines it.",
    Why.NOT_AT_THIS_TABLE: "{move} isn't offered at this table. `/blackjack rules` says what is.",
    Why.SPLIT_ACE: "A split ace takes one card only. **Split** again or {stand}.",
    Why.TWO_CARDS_ONLY: "{move} is for a hand of two cards. {hit} or {stand} instead.",
    Why.DOUBLE_TOTAL: "This table doubles only on {double_on}, with no ace counted as 11. "
    "{hit} or {stand} instead.",
    Why.NO_DOUBLE_AFTER_SPLIT: "This table has no doubling after a split. {hit} or {stand} "
    "instead.",
    Why.ALREADY_DOUBLED: "You can {move} only once a hand. {hit} or {stand} instead.",
    Why.TOO_LOW_TO_STAND: "You can {stand} only on 15 or more. {hit} instead.",
    Why.NOT_A_PAIR: "{move} needs just two cards, of the {split_on}. {hit} or {stand} instead.",
    Why.TOO_MANY_HANDS: "This table allows {max_hands} hands at most. {hit} or {stand} instead.",
    Why.NO_RESPLIT_ACES: "Aces split only once at this table. {hit} or {stand} instead.",
    Why.FIRST_MOVE_ONLY: "{move} is only for your first move. {hit} or {stand} instead.",
    Why.NO_SURRENDER_UNPEEKED: "There's no surrender against an ace or a ten here, as the dealer "
    "hasn't checked for blackjack. {hit} or {stand} instead.",
    CannotAffordMove: "{move} costs {cost:chips} and your balance is {balance:chips}. {instead}",
    Why.TABLE_CLOSED: "An admin has closed this table. Once its last hand is over, "
    "`/blackjack play` opens a new one.",
    Why.TERMS_CHANGED: "The game or its rules have changed, so I didn't place that bet. Take a "
    "look, then bet again.",
    Why.NO_ODDS: "I can't work out those odds for this game. You can still play it.",
    Why.NO_HINTS: "Hints are switched off at this table. You can still **Review** a round after.",
    Why.BAD_SEED: "A seed is 1 to 32 letters (A to Z) and digits, with no spaces, like `Lucky7`.",
    TooManySeeds: "This table already holds {most} seeds. Set yours in a thread's table.",
    WorkerWhy.BUSY: "I can't work out the odds just now. Try again in a few seconds.",
    EngineWhy.NO_ROUNDS_YET: "You haven't finished a round here yet. Try `/blackjack play`.",
    EngineWhy.NO_SUCH_ROUND: "This server has no finished round with that id. Ids look like "
    "`3-41`, and `/blackjack history` lists yours.",
    Why.CHANNEL_BUSY: "There's a game on here. Wait until it's over, or start yours in a thread.",
    Why.NO_HOME_GAME: "There's no home game here. `/blackjack home start` opens one.",
    HostOnly: "Only the host, **{name:verbatim}**, can do that.",
    Why.ALREADY_JOINED: "You're already in this game.",
    Why.ALREADY_BEGUN: "The game has begun. Place your bets.",
    Why.NOT_BEGUN: "The game hasn't begun. Bet once the host taps **Begin**.",
    Why.TOO_FEW_PLAYERS: "It takes two: one to deal and one to bet. Wait for someone to join.",
    HomeGameFull: "This game is full: it takes {present} at once, and {in_all} in all. "
    "Start another in a thread.",
    Why.NOT_IN_THE_GAME: "There's a home game on here, with chips of its own. Tap **Join** to "
    "play, or use another channel for your server chips.",
    Why.IN_FROM_NEXT_ROUND: "Bets were down when you joined, so you're in from the next round.",
    Why.DEALER_CANNOT_BET: "You're dealing, so you don't bet or choose. You win what they lose.",
    Why.NEXT_DEALER_UNKNOWN: "The deal may pass after this round, so bet once it's over.",
    Why.OUT_OF_THE_GAME: "Your stack is under the smallest bet, so you're out of this game.",
    UnknownOption: "There's no such setting. Choose {keys:keys}.",
    OptionWhy.UNKNOWN_PRESET: f"There's no such preset. Choose {_choices(PRESETS)}.",
    BadValue: "That doesn't work for {option:title}. Use {option:values}.",
    NotInThisGame: "`{key}` has no effect on {rules:game}. Change `variant` first.",
    LimitsCross: "The smallest bet, {low:,}, would be above the largest, {high:,}. "
    "Keep `min_bet` from 1 to {high:,}, or first set `max_bet` from {low:,} to 1,000,000,000.",
    LimitsCrossElsewhere: "In <#{channel}>, the smallest bet, {low:,}, would be above "
    "the largest, {high:,}. Change that channel's limits first.",
    EngineWhy.BANNED: "An admin has banned you from blackjack in this server. Ask them about it.",
    OnABreak: "You're on a break, which ends {until:when}. It can't be cut short.",
    WrongChannel: "Blackjack isn't played here. Try {channels:channels}.",
    EngineWhy.NO_CHANNEL: "The channel for blackjack was deleted. Ask an admin to allow another.",
    EngineWhy.ACCOUNT_BUSY: "Your chips are about to be reset or erased. Finish your game first.",
    EngineWhy.BAD_BREAK: "Choose from 1 hour to 1 year, such as `12 hours`, `7d` or `3 months`.",
    SwitchedOff: "{feature:feature} are switched off in this server. An admin can change that.",
    DailyNotDue: "You've had your daily chips. The next are due {due:when}.",
    RescueOffered: "Your balance of {balance:chips} is under the minimum of "
    "{minimum:chips}. Have {rescue:chips} on the house.",
    RescueNotDue: "You're out of chips, and your next rescue is due {due:when}.",
    EngineWhy.NOT_BROKE: "A rescue is for when you can't afford a bet, counting chips in play "
    "and today's gifts.",
    BalanceCap: "Gifts and grants stop at a balance of {cap:chips}. There's room for "
    "{room:chips} more.",
    EngineWhy.GIFT_TO_SELF: "Those chips are already yours. Choose someone else.",
    EngineWhy.NOT_A_MEMBER: "They aren't in this server. Choose someone who is.",
    EngineWhy.BOTS_HAVE_NO_CHIPS: "Bots don't play. Choose a person.",
    AccountTooNew: "Gifts need Discord accounts at least {days} days old. "
    "**{name:verbatim}**'s will be {due:when}.",
    GiftCap: "A member can be given {cap:chips} chips in 24 hours. "
    "**{name:verbatim}** can get {room:chips} more just now.",
    CannotReceive: "**{name:verbatim}** isn't playing here just now.",
    EngineWhy.NOT_AN_ADMIN: "That needs the **Manage Server** permission or this server's "
    "blackjack manager role. Ask an admin.",
    EngineWhy.MANAGE_SERVER_ONLY: "Choosing the manager role needs the **Manage Server** "
    "permission. Ask someone who has it.",
    EngineWhy.EVERYONE_AS_MANAGER: "That would let every member grant chips. Choose another role.",
    Why.NUMBER_NEEDED: "Type a number of chips, such as `500` or `2k`.",
    TheyHaveLess: "**{name:verbatim}**'s balance is {balance:chips}, and chips in play "
    "can't be taken. Try less, or `all`.",
    NotAtATable: "**{name:verbatim}** isn't at any table. To keep them away, `ban`.",
    NotBanned: "**{name:verbatim}** isn't banned. `/blackjack-admin bans` lists who is.",
    EngineWhy.NO_TABLE: "There's no open table in that channel.",
    EngineWhy.NOT_LISTED: "That channel isn't on the list. `/blackjack-admin check` shows it.",
    SessionWhy.OLD_COPY: "That was an old copy of the table. Use the newest one, or bring it "
    "down with `/blackjack play`.",
    SessionWhy.CANNOT_SHOW: "Discord isn't letting me show the table just now, so I staked "
    "nothing. Try again in ten seconds.",
    MovedRecently: "The table has just moved, so it's a little way up. It can move "
    "again in {seconds} s, or when the round ends.",
    SessionWhy.FLOODING: "That's a lot at once, so I skipped this one. Try again in a second.",
    SessionWhy.SHUTTING_DOWN: "I'm restarting. Your chips and cards are safe: try again shortly.",
    BotLacks: "I need the {permissions:permissions} permission in this channel. Ask an admin to "
    "allow it, or play in another channel.",
    NoBot: "This server has my commands, but I'm not a member of it, so I can't "
    "show a table. An admin can [add me](<{link}>).",
    MemberLacks: "To play here you need the {permissions:permissions} permission. Ask an admin, "
    "or play in a channel where you can use `/blackjack play`.",
}


class _Formatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "chips":
                return text.chips(value)
            case "when":
                return text.relative_time(value)
            case "verbatim":
                return text.verbatim(value, 40)
            case "channels":
                return text.either(text.channels(value))
            case "title":
                return f"**{options.option_title(value.key)}**"
            case "values":
                return options.values_that_work(value)
            case "keys":
                return _choices(value)
            case "feature":
                return _FEATURES[value]
            case "permissions":
                return permission_names(value)
            case "game":
                return str(vocabulary_of(value).game)
        return format(value, format_spec)


def explain(refusal: Refusal) -> str:
    why = refusal.why
    if isinstance(why, Enum):
        return WORDING[why]
    facts = structs.asdict(why)
    if isinstance(why, CannotMove | CannotAffordMove):
        facts |= _move_words(why.rules, why.move)
    wording = WORDING[why.obstacle if isinstance(why, CannotMove) else type(why)]
    return _Formatter().format(wording, **facts)


def _move_words(rules: Rules, move: Move) -> dict[str, str]:
    labels = {each: f"**{label}**" for each, label in vocabulary_of(rules).moves.items()}
    hit, stand = labels[Move.HIT], labels[Move.STAND]
    free_moves = "**No insurance**" if move is Move.INSURE else f"{hit} or {stand}"
    return {
        "move": labels.get(move, "That move"),
        "hit": hit,
        "stand": stand,
        "instead": f"Choose {free_moves} instead.",
        **{
            key: options.value_in_words(key, getattr(rules, key))
            for key in ("double_on", "split_on", "max_hands")
        },
    }
