#!/usr/bin/env python3
"""Measures the daemon under load, over TCP on loopback, with every commit synced to disk.

The store must be on a real disk for the figures to mean anything: see --folder. Linux only.
"""

import argparse
import collections
import itertools
import selectors
import statistics
import sys
import tempfile
import time
from pathlib import Path

from harness import Connection, Daemon, job_for, require, same_position

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

BATCH = 1000
BATCHES_AHEAD = 3
CLIENTS = 32
Figures = dict[str, float]


def send_batches(daemon: Daemon, fens: list[str], jobs: int) -> float:
    """Returns the seconds from the first request until the last verdict is stored."""
    positions = itertools.cycle(fens)
    requests = [daemon.encode("POST", "/v1/jobs", [job_for(next(positions)) for _ in range(BATCH)])
                for _ in range(len(fens) // BATCH + 1)]
    connection = Connection(daemon)
    last_ids: collections.deque[int] = collections.deque()
    began = time.perf_counter()
    for request in itertools.islice(itertools.cycle(requests), jobs // BATCH):
        last_ids.append(connection.exchange(request)[-1]["id"])
        if len(last_ids) > BATCHES_AHEAD:
            connection.wait(last_ids.popleft())
    connection.wait(last_ids[-1])
    unfinished = connection.call("GET", "/v1/jobs?state=queued&limit=1")
    seconds = time.perf_counter() - began
    require(unfinished == {"jobs": [], "next": None}, "some jobs were still unfinished")
    connection.close()
    return seconds


def measure_batches(daemon: Daemon, fens: list[str], jobs: int) -> Figures:
    seconds = send_batches(daemon, fens, jobs // 10)
    early, early_peak = daemon.memory_kib("VmRSS"), daemon.memory_kib("VmHWM")
    seconds += send_batches(daemon, fens, jobs - jobs // 10)
    late, late_peak = daemon.memory_kib("VmRSS"), daemon.memory_kib("VmHWM")
    return {"jobs": jobs, "jobs_per_second": jobs / seconds, "memory_kib_after_a_tenth": early,
            "memory_kib_after_all": late, "memory_ratio": late / early,
            "peak_memory_ratio": late_peak / early_peak}


def measure_pages(daemon: Daemon, jobs: int) -> Figures:
    connection = Connection(daemon)
    times = []
    for query, rows in [("", 100), (f"before={jobs // 2}", 100), ("before=101", 100), ("state=done", 100),
                        ("kind=count&verdict=match", 100), ("verdict=mismatch", 0), ("kind=hunt", 0),
                        ("state=queued", 0)] * 10:
        began = time.perf_counter()
        page = connection.call("GET", f"/v1/jobs?{query}")
        times.append(1000 * (time.perf_counter() - began))
        require(len(page["jobs"]) == rows, f"the page for '{query}' has {len(page['jobs'])} jobs")
    connection.close()
    return {"jobs_stored": jobs, "median_ms": statistics.median(times), "slowest_ms": max(times)}


def measure_singles(daemon: Daemon, references: dict[str, str], seconds: float) -> Figures:
    """Each client submits a job, waits for its result, and only then submits its next."""
    work = itertools.cycle([(daemon.encode("POST", "/v1/jobs", job_for(fen)), nodes)
                            for fen, nodes in references.items()])
    under_way: dict[Connection, tuple[float, str]] = {}
    selector = selectors.DefaultSelector()

    def submit(connection: Connection) -> None:
        request, nodes = next(work)
        under_way[connection] = (time.perf_counter(), nodes)
        connection.socket.sendall(request)

    began = time.perf_counter()
    for connection in [Connection(daemon) for _ in range(CLIENTS)]:
        selector.register(connection.socket, selectors.EVENT_READ, connection)
        submit(connection)
    latencies = []
    while under_way:
        for key, _ in selector.select():
            connection = key.data
            reply = connection.read_some()
            if reply and "state" not in reply:
                connection.socket.sendall(daemon.encode("GET", f"/v1/jobs/{reply['id']}?wait=600"))
            elif reply:
                submitted, nodes = under_way.pop(connection)
                latencies.append(1000 * (time.perf_counter() - submitted))
                require((reply["nodes"], reply["verdict"]) == (nodes, "match"), f"a wrong result: {reply}")
                if time.perf_counter() < began + seconds:
                    submit(connection)
                else:
                    selector.unregister(connection.socket)
                    connection.close()
    return {"clients": CLIENTS, "jobs": len(latencies),
            "jobs_per_second": len(latencies) / (time.perf_counter() - began),
            "median_ms": statistics.median(latencies), "p99_ms": statistics.quantiles(latencies, n=100)[98]}


def measure_fairness(daemon: Daemon) -> Figures:
    connection = Connection(daemon)
    deep = [job["id"] for job in connection.call("POST", "/v1/jobs", [{"fen": "startpos", "depth": 12}] * 4)]
    time.sleep(2)
    small = []
    for _ in range(50):
        began = time.perf_counter()
        job = connection.wait(connection.call("POST", "/v1/jobs", {"fen": "kiwipete", "depth": 4})["id"])
        small.append(1000 * (time.perf_counter() - began))
        require(job["nodes"] == "4085603", f"a wrong result: {job}")
        time.sleep(0.02)
    # The second deep job can start only once the first has really stopped.
    began = time.perf_counter()
    connection.call("DELETE", f"/v1/jobs/{deep[0]}")
    while connection.call("GET", f"/v1/jobs/{deep[1]}")["state"] != "running":
        time.sleep(0.002)
    cancelled = time.perf_counter()
    daemon.stop()
    return {"slowest_small_job_ms": max(small), "cancel_ms": 1000 * (cancelled - began),
            "stop_ms": 1000 * (time.perf_counter() - cancelled)}


def check_store(daemon: Daemon, references: dict[str, str], jobs: int) -> None:
    expected = {same_position(fen): nodes for fen, nodes in references.items()}
    rows = daemon.query(f"SELECT json_extract(request, '$.fen'), nodes, verdict, count(*) FROM jobs"
                        f" WHERE id <= {jobs} GROUP BY 1, 2, 3")
    require(sum(row[3] for row in rows) == jobs, "jobs are missing from the store")
    for fen, nodes, verdict, _ in rows:
        require((nodes, verdict) == (expected[same_position(fen)], "match"), f"a wrong result for {fen}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=results_file.DEFAULT_PROGRAM)
    parser.add_argument("--folder", type=Path, default=Path("/var/tmp"), help="where the store goes")
    parser.add_argument("--jobs", type=int, default=1_000_000, help="sent in batches; a multiple of 10,000")
    parser.add_argument("--seconds", type=float, default=15, help="of single jobs")
    options = parser.parse_args()
    require(options.jobs > 0 and options.jobs % (10 * BATCH) == 0, "--jobs must be a multiple of 10,000")

    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        daemon = Daemon(options.program, Path(folder))
        try:
            references = daemon.references()
            batches = measure_batches(daemon, list(references), options.jobs)
            pages = measure_pages(daemon, options.jobs)
            singles = measure_singles(daemon, references, options.seconds)
            fairness = measure_fairness(daemon)
        finally:
            daemon.kill()
        check_store(daemon, references, options.jobs + int(singles["jobs"]))

    met = {
        "10,000 jobs a second in batches": batches["jobs_per_second"] >= 10_000,
        "1,000 single jobs a second": singles["jobs_per_second"] >= 1000,
        "99% of single jobs within 100 ms": singles["p99_ms"] <= 100,
        "memory within 10% after ten times the jobs": batches["memory_ratio"] <= 1.1,
        "a page within 50 ms": pages["slowest_ms"] <= 50,
        "a small job within a second of deep ones": fairness["slowest_small_job_ms"] <= 1000,
        "cancelled within a second": fairness["cancel_ms"] <= 1000,
    }
    figures = {"batches": batches, "singles": singles, "pages": pages, "fairness": fairness, "met": met}
    print(results_file.write("daemon-load", figures).read_text())
    return 0 if all(met.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
