"""The glossary, which explains the words that hints, reviews, charts and drills use."""

from bot.ui.layout.components import Component, Layout, button, layout
from bot.ui.layout.routes import Route
from bot.ui.words.language import _, pgettext

GLOSSARY = Route[()]("glossary")


def glossary_button() -> Component:
    # Translators: It opens a page that explains words such as "hard" and "soft".
    return button(pgettext("button", "Glossary"), GLOSSARY())


def glossary_layout() -> Layout:
    entries = [
        _(
            "**Soft hand**: a hand with an ace that counts as 11. Ace and 6 is a soft 17. The next "
            "card can't bust it, because the ace can count as 1 instead."
        ),
        _("**Hard hand**: any other hand. 10 and 7 is a hard 17, and so is ace, 6 and 10."),
        _(
            '**Upcard**: the dealer\'s card that you can see. "Hard 16 against 10" means that you '
            "have a hard 16, and the upcard is a 10, J, Q or K."
        ),
        _(
            "**Basic strategy**: the best move for every hand against every upcard. It can't win "
            "every round, but it gives you the best result over time. `/blackjack strategy` shows "
            "it as a chart."
        ),
        _(
            "**Average result**: what a move wins or loses if you make it many times. The right "
            "move can still lose one round."
        ),
        _(
            "**Insurance**: a side bet that you can make when the upcard is an ace. It pays 2:1 if "
            "the dealer has blackjack."
        ),
        _(
            "**True count**: a card counter's measure of how many high cards are left. An **index "
            "play** is a move that changes with it. `/blackjack train drill:count` teaches both."
        ),
        _("-# New to the game? `/blackjack help` explains Hit, Stand and the other moves."),
    ]
    return layout(_("## Glossary"), "\n\n".join(entries))
