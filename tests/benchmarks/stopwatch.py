"""Times the bot's actions on SimCord, leaving out the work of SimCord's imitation members."""

import resource
import time
import types
from pathlib import Path
from typing import NamedTuple

import psutil


class Timing(NamedTuple):
    """One action's cost, in milliseconds."""

    wall: float  # Until the last request that it caused.
    cpu: float  # Of all the bot's threads, and of its worker.
    has_a_file: bool = False


class _RequestLog(list):
    """Stands in for SimCord's log of requests, and hands each one on instead of keeping it."""

    def __init__(self, on_request):
        self.append = on_request


class Stopwatch:
    """Adds each action that it watches to `timings`, under the action's name."""

    def __init__(self, env):
        self.timings = {}
        env.backend.http_requests = _RequestLog(self._note_request)
        self._began = self._simcords_cpu = self._wall = 0
        self._has_a_file = False

    async def watch(self, name, action):
        workers_before = cpu_of_children()
        self._simcords_cpu, self._wall, self._has_a_file = 0, 0, False
        self._began, cpu_before = time.perf_counter(), time.process_time()
        result = await self._counting_its_own_cpu(action)
        cpu = time.process_time() - cpu_before - self._simcords_cpu
        cpu += cpu_of_children() - workers_before
        timing = Timing(1000 * self._wall, 1000 * cpu, self._has_a_file)
        self.timings.setdefault(name, []).append(timing)
        return result

    def _note_request(self, request):
        self._wall = time.perf_counter() - self._began - self._simcords_cpu
        body = request.json if isinstance(request.json, dict) else {}
        self._has_a_file |= bool((body.get("data") or body).get("attachments"))

    @types.coroutine
    def _counting_its_own_cpu(self, action):
        """Await SimCord's coroutine, which builds the interaction and waits for the bot's tasks."""
        while True:
            resumed = time.thread_time()
            try:
                awaited = action.send(None)
            except StopIteration as finished:
                return finished.value
            finally:
                self._simcords_cpu += time.thread_time() - resumed
            yield awaited


def cpu_of_children():
    """The CPU seconds of this process's children, both running and ended. It needs Linux."""
    children, ended = psutil.Process().children(), resource.getrusage(resource.RUSAGE_CHILDREN)
    # psutil counts only in hundredths of a second.
    running = (Path(f"/proc/{each.pid}/schedstat").read_text().split()[0] for each in children)
    return ended.ru_utime + ended.ru_stime + sum(map(int, running)) / 1e9
