"""A noisy neighbour on every core: it works for 5 to 200 ms, rests as long, and so on."""

import multiprocessing
import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

SHORTEST, LONGEST = 0.005, 0.2
BUFFER_BYTES = 4 << 20  # copying it also disturbs the caches


def burst(core: int, parent: int) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {core})
    generator = random.Random(core)
    source, target = bytearray(BUFFER_BYTES), bytearray(BUFFER_BYTES)
    while os.getppid() == parent:
        until = time.monotonic() + generator.uniform(SHORTEST, LONGEST)
        while time.monotonic() < until:
            target[:] = source
        time.sleep(generator.uniform(SHORTEST, LONGEST))


@contextmanager
def running() -> Iterator[None]:
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1)
    context = multiprocessing.get_context("fork")
    workers = [context.Process(target=burst, args=(core, os.getpid())) for core in cores]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()
            worker.join()
