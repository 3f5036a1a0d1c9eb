"""A home game's lobby, stacks and standings."""

from bot.game.banks.home_state import IDLE_SECONDS, Ending, HomeView, Stack
from bot.ui.table.style import Style
from bot.ui.words.text import chips, count, dotted, lines, signed

DEALER_MARK = "🃏"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_ENDINGS = {
    Ending.ROUNDS_PLAYED: "That was the last round.",
    Ending.BY_HOST: "The host ended the game.",
    Ending.BY_ADMIN: "An admin ended the game.",
    Ending.IDLE: f"Nothing happened for {IDLE_SECONDS // 60} minutes.",
    Ending.CANNOT_GO_ON: "Too few players were left, or had chips, to go on.",
}


def introduction(home: HomeView, style: Style) -> str:
    terms = home.terms
    first = (
        f"{style.names([terms.first_dealer])} deals first, if they're in"
        if terms.first_dealer
        else ""
    )
    opening = "" if home.dealer else f"{first or 'The first dealer is drawn by lot'}. "
    passes = f", or after {count(terms.dealer_term, 'round')}" if terms.dealer_term else ""
    return lines(
        "## Home game",
        f"{chips(terms.stack)} chips each, for {count(terms.rounds, 'round')}. One of you deals, "
        "and pays the winners.",
        f"-# {opening}The deal passes on a blackjack{passes}. Server balances aren't touched.",
    )


def lobby(home: HomeView, style: Style) -> str:
    present = [stack.person for stack in home.stacks if not stack.left]
    return lines(
        f"In: {style.names(present)}",
        f"Tap **Join**. {style.names([home.host])} taps **Begin** when you're all here.",
    )


def stacks(home: HomeView, style: Style, *, live: bool) -> str:
    def entry(stack: Stack) -> str:
        mark = f"{DEALER_MARK} " if home.dealer and stack.person.id == home.dealer.id else ""
        return f"{mark}{style.name(stack.person)} **{chips(stack.chips)}**{' (left)' * stack.left}"

    last = " · the last" if home.ending and live else ""
    progress = f"Home game · round {home.played + 1} of {home.terms.rounds}{last}"
    return lines(f"-# {progress}", dotted(*map(entry, home.stacks)))


def standings(home: HomeView, style: Style) -> str:
    assert home.ending
    if not home.played:
        return f"**The home game is off.** {_ENDINGS[home.ending]}"
    ranked = sorted(home.stacks, key=lambda stack: -stack.chips)

    def row(stack: Stack) -> str:
        place = 1 + sum(other.chips > stack.chips for other in ranked)
        gain = signed(stack.chips - home.terms.stack)
        mark = _MEDALS.get(place, f"`{place}`")
        return f"{mark} **{style.name(stack.person)}** {chips(stack.chips)} ({gain})"

    return lines(
        f"### 🏁 Standings after {count(home.played, 'round')}",
        *map(row, ranked),
        f"-# {_ENDINGS[home.ending]}",
    )
