"""The day's start page: the daily chips, today's quests, the puzzle and a button to play."""

from discord import ButtonStyle

from bot.features.economy.messages import claim_label
from bot.features.economy.service import Claimed
from bot.features.rewards import routes
from bot.features.rewards.notes import PROFILE_LABEL, DailyEntry
from bot.features.rewards.progress import BONUS_DAYS
from bot.features.rewards.quests import quests_of
from bot.features.rewards.refusals import QuestChipsOffered
from bot.features.rewards.service import Paid, Today
from bot.features.training import routes as training
from bot.game.chips import CHIP
from bot.game.refusals import Refusal
from bot.game.training import DAILY_HANDS, Drill
from bot.ui.layout.components import FELT, GOLD, Component, Layout, button, layout, row, separator
from bot.ui.table.menu import FRIENDS
from bot.ui.table.offers import ways_out
from bot.ui.table.solo import FRONT_DOOR
from bot.ui.words.currency import money
from bot.ui.words.language import _, pgettext
from bot.ui.words.refusals import explain
from bot.ui.words.text import chips, dotted, lines, number, percent, relative_time, sentences

Payment = Claimed | Paid | Refusal  # A daily, finished quests, or why there is no daily.


def page(payment: Payment, today: Today, *, has_own_tables: bool) -> Layout:
    """The page. A member on a break gets only their chips.

    Play opens their own table, or the channel's if the channel has no own tables.
    """
    colour = FELT if isinstance(payment, Refusal) else GOLD
    if today.is_on_a_break:
        return layout(payment_in_words(payment), colour=colour)
    play = FRONT_DOOR() if has_own_tables else FRIENDS()
    has_puzzle = len(today.puzzle) < DAILY_HANDS
    return layout(
        lines(payment_in_words(payment), _parts(payment), _bonus(today)),
        *_waiting_daily(today),
        *quest_list(today),
        separator(),
        _puzzle(today.puzzle),
        below=[
            row(
                button(pgettext("button", "Play"), play, ButtonStyle.primary),
                button(pgettext("button", "Puzzle"), training.OPEN(Drill.DAILY, ""))
                if has_puzzle
                else button(str(training.TRAINING), training.HOME()),
                button(str(PROFILE_LABEL), routes.PROFILE()),
            )
        ],
        colour=colour,
    )


def payment_in_words(payment: Payment) -> str:
    if isinstance(payment, Refusal):
        return explain(payment)
    balance = _("You have {balance}.").format(balance=chips(payment.balance))
    if isinstance(payment, Claimed):
        when = relative_time(payment.next_at)
        balance = sentences(balance, _("Your next daily is ready {when}.").format(when=when))
    return lines(_("### 🎁 You claimed {amount}!").format(amount=money(payment.amount)), balance)


def quest_list(today: Today) -> list[str | Component]:
    """Today's quests, unless they are off, and a button to claim any that are finished."""
    progress, pay = today.progress, today.economy.quest_chips * CHIP
    parts: list[str | Component] = []
    if pay:
        rows = (
            f"✅ {task}"
            if key in progress.finished_today
            else f"🎯 {task}\xa0·\xa0**{progress.counts.get(key, 0)}/{goal.times}**"
            for key, goal, task in quests_of(progress.day)
        )
        tomorrow = relative_time((progress.day + 1) * 86_400)
        heading = _("**Quests** · {amount} each").format(amount=money(pay))
        parts.append(lines(heading, *rows, _("-# New quests {when}.").format(when=tomorrow)))
    if progress.unclaimed:
        label = claim_label(progress.unclaimed)
        parts.append(row(button(label, routes.CLAIM_ON_A_PAGE(), ButtonStyle.success)))
    return [separator(), *parts] if parts else []


def _waiting_daily(today: Today) -> list[str | Component]:
    """Offer the daily if it is ready, as it can be when a member has claimed only their quests."""
    entry = DailyEntry(today.ready_daily)
    offer = entry.line()
    return [offer, row(button(*entry.button(), ButtonStyle.success))] if offer else []


def _parts(payment: Payment) -> str | None:
    """What a daily was made of, if it was more than the usual amount."""
    if not (isinstance(payment, Claimed) and (payment.bonus or payment.earned)):
        return None
    amount, bonus, earned = payment.amount, payment.bonus, payment.earned
    # Translators: The parts of a claim, as in "Daily 200 · bonus 40 · quests 300".
    usual = _("Daily {amount}").format(amount=chips(amount - bonus - earned))
    return "-# " + dotted(
        usual,
        _("bonus {amount}").format(amount=chips(bonus)) if bonus else None,
        _("quests {amount}").format(amount=chips(earned)) if earned else None,
    )


def _bonus(today: Today) -> str | None:
    """Say what tomorrow's daily will gain."""
    if not today.economy.daily_chips:
        return None
    bonus = percent((today.progress.days_played_of_last(BONUS_DAYS - 1) + 1) / 10)
    if today.progress.has_played_today:
        return _("-# You played today, so tomorrow's daily is {bonus} bigger.").format(bonus=bonus)
    return _("-# Play a round today, and tomorrow's daily is {bonus} bigger.").format(bonus=bonus)


def _puzzle(answers: str) -> str:
    hands = number(DAILY_HANDS)
    if len(answers) == DAILY_HANDS:
        return _("🧩 **Today's puzzle** · You got {right} of {hands} right.").format(
            right=number(answers.count("1")), hands=hands
        )
    if answers:
        return _("🧩 **Today's puzzle** · You've played {played} of {hands} hands.").format(
            played=number(len(answers)), hands=hands
        )
    return _("🧩 **Today's puzzle** · Can you solve {hands} tricky hands?").format(hands=hands)


@ways_out.register
def _offer_the_quests(why: QuestChipsOffered) -> list[Component]:
    return [button(claim_label(why.unclaimed), routes.CLAIM(), ButtonStyle.success)]
