#!/usr/bin/env python3
"""Kills a loaded daemon at random moments, and checks that no job is lost, doubled or wrong.

Clients repeat each unanswered request under its idempotency key, so the jobs in the store must be exactly
those that were acknowledged.
"""

import argparse
import random
import re
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from harness import Connection, Daemon, job_for, require, same_position

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

BATCH_SIZES = [1, 1, 20, 300]
Acknowledged = list[tuple[int, str]]


def keep_submitting(daemon: Daemon, fens: list[str], size: int, seed: int,
                    enough: threading.Event) -> Acknowledged:
    chance = random.Random(seed)
    acknowledged: Acknowledged = []
    while not enough.is_set():
        chosen = chance.choices(fens, k=size)
        request = daemon.encode("POST", "/v1/jobs", [job_for(fen) for fen in chosen],
                                key=f"{seed}-{len(acknowledged)}")
        give_up = time.monotonic() + 60
        while True:
            try:
                with closing(Connection(daemon)) as connection:
                    accepted = connection.exchange(request)
                break
            except OSError:
                require(time.monotonic() < give_up, "the daemon did not come back")
                time.sleep(0.005)
        acknowledged += zip((job["id"] for job in accepted), chosen, strict=True)
    return acknowledged


def load_and_kill(daemon: Daemon, fens: list[str], kills: int, seed: int) -> Acknowledged:
    chance = random.Random(seed)
    enough = threading.Event()
    with ThreadPoolExecutor(len(BATCH_SIZES)) as pool:
        clients = [pool.submit(keep_submitting, daemon, fens, size, 100 * seed + index, enough)
                   for index, size in enumerate(BATCH_SIZES)]
        try:
            for _ in range(kills):
                time.sleep(chance.uniform(0, 0.15))
                daemon.kill()
                daemon.start()
        finally:
            enough.set()
    return [job for client in clients for job in client.result()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=results_file.DEFAULT_PROGRAM)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        daemon = Daemon(options.program, Path(folder))
        try:
            references = daemon.references()
            acknowledged = load_and_kill(daemon, list(references), options.kills, options.seed)
            Connection(daemon).wait(max(acknowledged)[0])
            daemon.stop()
        finally:
            daemon.kill()
        stored = {row[0]: (same_position(row[1]), *row[2:]) for row in
                  daemon.query("SELECT id, json_extract(request, '$.fen'), nodes, verdict FROM jobs")}
        integrity = daemon.query("PRAGMA integrity_check")[0][0]
        taken_up = re.findall(r"with (\d+) unfinished jobs", (Path(folder) / "log").read_text())

    ids = {job for job, _ in acknowledged}
    faults = {
        "lost": len(ids - stored.keys()),
        "doubled": len(stored.keys() - ids) + len(acknowledged) - len(ids),
        "wrong": sum(job in stored and stored[job] != (same_position(fen), references[fen], "match")
                     for job, fen in acknowledged),
    }
    figures = {"kills": options.kills, "jobs": len(acknowledged), **faults, "integrity_check": integrity,
               "kills_that_left_jobs_unfinished": sum(count != "0" for count in taken_up)}
    print(results_file.write("daemon-kills", figures).read_text())
    return 0 if integrity == "ok" and not any(faults.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
