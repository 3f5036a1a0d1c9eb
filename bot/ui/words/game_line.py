"""The short line on every table that names its game and what is unusual about it."""

from bot.game.rules import CLASSIC, Rules, differences
from bot.game.variants import variant_of
from bot.ui.words.language import _, cached_by_language, ngettext
from bot.ui.words.options import value_in_words
from bot.ui.words.text import dotted
from bot.ui.words.vocabulary import vocabulary_of

MOST_ON_THE_TABLE = 3  # With more, the line would take three rows on a phone.


@cached_by_language
def game_line(rules: Rules) -> str:
    """The game's name and its most important twists, as in "Blackjack · pays 6:5"."""
    return dotted(str(vocabulary_of(rules).game), *unusual_rules(rules)[:MOST_ON_THE_TABLE])


def unusual_rules(rules: Rules) -> list[str]:
    """How these rules differ from classic blackjack, with what matters most to a player first."""
    variant = variant_of(rules)
    totals = value_in_words("double_on", rules.double_on)
    decks = ngettext("{decks} deck", "{decks} decks", rules.decks).format(decks=rules.decks)
    # Translators: These are items in a short list that follows the name of the game.
    wording = {
        "blackjack_pays": _("pays {ratio}").format(ratio=rules.blackjack_pays),
        "hit_soft_17": _("dealer hits soft 17"),
        "peek": _("dealer doesn't peek"),
        "charlie": _("{cards}-card Charlie").format(cards=rules.charlie),
        "double_on": _("double only on {totals}").format(totals=totals),
        "double_after_split": _("no double after a split"),
        "decks": decks,
        "surrender": _("no surrender"),
        "insurance": _("no insurance"),
    }
    if rules.max_hands == 1:
        wording["max_hands"] = _("no splitting")
    changed = differences(CLASSIC, rules).keys() & variant.options
    twist = vocabulary_of(rules).twist
    return [*([str(twist)] if twist else []), *(wording[key] for key in wording if key in changed)]
