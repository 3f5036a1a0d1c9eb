"""Keeps a feature's post in step with what is stored."""

from collections.abc import Awaitable, Callable

from bot.session.ports import Trouble, Undelivered


async def bring_up_to_date(
    message_id: int | None,
    edit: Callable[[int], Awaitable[object]],
    post: Callable[[], Awaitable[int]] | None,
) -> int | None:
    """Edit a post's message. If the message is gone, post a new one if `post` is given.

    Returns the id of the message that now shows the post, if any does.
    """
    if message_id:
        try:
            await edit(message_id)
        except Undelivered as error:
            can_wake_the_thread = error.trouble is Trouble.ARCHIVED and post  # Posting does that.
            if not (error.trouble is Trouble.MESSAGE_GONE or can_wake_the_thread):
                raise
        else:
            return message_id
    return await post() if post else None
