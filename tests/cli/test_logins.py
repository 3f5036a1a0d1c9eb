import discord
import pytest

from bot.cli.logins import DAY_SECONDS, seconds_to_wait


def wait_for(used, seconds_into_the_day):
    limits = discord.SessionStartLimits(
        total=1000,
        remaining=1000 - used,
        reset_after=int((DAY_SECONDS - seconds_into_the_day) * 1000),
        max_concurrency=1,
    )
    return seconds_to_wait(limits)


def test_restarts_by_hand_never_wait():
    assert {wait_for(used, 0) for used in range(99)} == {0}
    assert wait_for(0, DAY_SECONDS) == 0
    assert wait_for(400, DAY_SECONDS / 2) == 0  # After a crash loop that was stopped hours ago.


@pytest.mark.parametrize("shards", [1, 3, 16])
def test_a_crash_loop_stays_under_the_limit_and_never_waits_long(shards):
    used = clock = longest = 0
    while clock < DAY_SECONDS:
        wait = wait_for(used, clock)
        used += 0 if wait else shards
        clock += wait or 1
        longest = max(longest, wait)
    assert 850 < used <= 900 + shards
    assert longest <= 110 * shards


def test_logins_used_up_by_another_program_are_waited_out():
    assert wait_for(999, 3600) == DAY_SECONDS - 3600
    assert wait_for(1000, DAY_SECONDS) > 0
