"""Jobs that go wrong on purpose. The worker imports this, so it loads little."""

import os
import pickle
import signal

from bot.worker import jobs


def fail_in_next_answer(signal_number):
    """The process will signal itself when half of the next job's answer is in the pipe."""

    def send_half(message, pipe):
        whole = pickle.dumps(message)
        pipe.write(whole[: len(whole) // 2])
        pipe.flush()
        os.kill(os.getpid(), signal_number)

    pickle.dump = send_half


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def hang():
    signal.pause()


def run_out_of_memory():
    raise MemoryError


def trip_over(bad_rounds, mishap, rounds, cpu_seconds):
    """Grade as usual, unless one of the rounds is bad."""
    if bad_rounds & rounds.keys():
        mishap()
    return jobs.outcomes(rounds, cpu_seconds)
