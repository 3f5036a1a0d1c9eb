"""The worker process's own program: it reads jobs from one pipe, and answers down another."""

import os
import pickle
import threading
import traceback
from queue import Empty, SimpleQueue
from typing import BinaryIO, Literal

NICENESS = 10
# An idle process ends after this long, to give a small host its memory back. The next job starts
# another process.
IDLE_SECONDS = 300


def main() -> None:
    """Answer jobs until the bot goes away, or none has come for `IDLE_SECONDS`."""
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    requests, answers = _take_pipe(0, "rb"), _take_pipe(1, "wb")
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(inbox.get(timeout=IDLE_SECONDS)), answers)
            answers.flush()
    except (Empty, OSError):  # An `OSError` means that the bot has gone.
        os._exit(0)


def _take_pipe(descriptor: int, mode: Literal["rb", "wb"]) -> BinaryIO:
    """A standard stream's pipe, moved to where no library can read it or print into it."""
    pipe = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return pipe


def _listen(requests: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    """Read requests, even during a job, so that the process ends once the bot closes the pipe."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:
    """Run a pickled job, and pickle its result and its error. One of the two is None."""
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


if __name__ == "__main__":
    main()
