"""The short line on every table that names its game and what is unusual about it."""

from bot.game.rules import CLASSIC, Rules, differences
from bot.game.variants import variant_of
from bot.ui.words.language import _, cached_by_language, ngettext
from bot.ui.words.options import value_in_words
from bot.ui.words.text import dotted
from bot.ui.words.vocabulary import vocabulary_of

MOST_ITEMS = 3  # With more, the line would take three rows on a phone.


@cached_by_language
def game_line(rules: Rules) -> str:
    """The game and its most important twists, as in "Pontoon · dealer wins ties"."""
    words, unusual = vocabulary_of(rules), _unusual_rules(rules)
    if words.twist:
        items = [str(words.game), str(words.twist), *unusual.values()]
    else:  # Under a win, a bare "Blackjack" would seem to describe the hand.
        unusual.pop("blackjack_pays", None)
        items = [words.pays(rules), *unusual.values()]
    return dotted(*items[:MOST_ITEMS])


def _unusual_rules(rules: Rules) -> dict[str, str]:
    """The rules that differ from classic blackjack in words, with the most important first."""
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
    return {key: text for key, text in wording.items() if key in changed}
