"""The pictures that the worker draws for rewards.

Each job imports its drawing code only when it runs, so the main process does not load Pillow.
"""

from functools import lru_cache

from bot.features.rewards.labels import Exhibit, ProfileCard
from bot.pictures.labels import Scene


def profile_picture(card: ProfileCard) -> bytes:
    from bot.features.rewards.pictures import draw_profile

    return draw_profile(card)


@lru_cache(maxsize=4)
def shop_window(backs: tuple[Exhibit, ...], felts: tuple[Exhibit, ...]) -> bytes:
    from bot.features.rewards.pictures import draw_shop_window

    return draw_shop_window(backs, felts)


def preview(scene: Scene) -> bytes:
    """Draw a table, to show how an item would look on it."""
    from bot.pictures.felt.draw import draw

    return draw(scene)
