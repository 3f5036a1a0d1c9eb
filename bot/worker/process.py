"""One worker process, and a blocking call to it.

It shares nothing with the bot but two pipes. So killing it ends any read or write, even in
mid-message, and that one remedy serves for a hang, a freeze and a shutdown. The pools of
`concurrent.futures`, Pebble and loky all hang on half a message. `anyio.to_process` does not, but
it has no way to stop its worker, which outlives a killed bot until its job is done.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

T = TypeVar("T")

_THRIFTY = {
    "OPENBLAS_NUM_THREADS": "1",
    # So that a chart's pixels fit the gaps that the solver's arrays have left.
    "PILLOW_BLOCK_SIZE": "64k",
}


class ProcessLost(Exception):
    """The process did not start, died or ran out of time. The message says which."""


class WorkerProcess:
    """A child process that runs one pickled job at a time."""

    def __init__(self) -> None:
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "bot.worker.serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _THRIFTY | {"PYTHONPATH": os.pathsep.join(sys.path)},
                # In a group of its own, Ctrl-C does not reach it. The second line is for Windows.
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise ProcessLost(f"could not start ({error})") from error

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """Run a job, and return its result or raise its error.

        The limit of `seconds` covers the request, the answer and the process's start-up.
        """
        result, error = pickle.loads(self._exchange(pickle.dumps(job), seconds))
        if error:
            raise error
        return cast(T, result)

    def kill(self) -> None:
        """Kill the process. Any thread may call this."""
        self._child.kill()

    def discard(self) -> None:
        """Kill the process, close its pipes and collect its exit status."""
        with suppress(OSError), self._child:  # Closing a pipe fails if part of a request is left.
            self.kill()

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        """Send a request and wait for its answer, killing the process if that takes too long.

        Each message is pickled again, as bytes, so that a bad one cannot put a pipe out of step.
        """
        requests, answers = self._child.stdin, self._child.stdout
        assert requests
        assert answers
        deadline = threading.Timer(seconds, self.kill)
        began = time.monotonic()
        deadline.start()
        try:
            pickle.dump(request, requests)
            requests.flush()
            return cast(bytes, pickle.load(answers))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.discard()
            if time.monotonic() - began >= seconds:
                raise ProcessLost(f"gave no answer in {seconds:g} seconds") from error
            raise ProcessLost(f"died with status {self._child.returncode}") from error
        finally:
            deadline.cancel()
