"""A daemon in a temporary folder, and a lean HTTP client for it on loopback."""

import json
import os
import re
import secrets
import socket
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Any

DEPTH = 3
LENGTH_HEADER = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


def require(condition: bool, message: str) -> None:
    if not condition:
        raise SystemExit(message)


class Daemon:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder
        self.store = folder / "perftd.db"
        self.token = secrets.token_hex(16)
        self.start()

    def start(self) -> None:
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [self.program, "serve", "--json", "--db", self.store, "--socket", self.folder / "socket",
                 "--listen", "127.0.0.1:0"],
                stdout=subprocess.PIPE, stderr=log, env={**os.environ, "PERFTD_TOKEN": self.token})
        assert self.process.stdout
        with self.process.stdout as output:
            ready = json.loads(output.readline())
        require("url" in ready, f"the daemon did not start: {ready}")
        self.port = int(ready["url"].rpartition(":")[2])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        self.process.terminate()
        require(self.process.wait() == 0, "the daemon did not stop cleanly")

    def memory_kib(self, field: str) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0])

    def references(self) -> dict[str, str]:
        """Thousands of different positions, with the depth-3 counts that Stockfish confirmed."""
        suite = subprocess.run([self.program, "suite", "export", "random-play", "--db", self.store],
                               check=True, capture_output=True, text=True).stdout
        return dict(re.findall(rf"^([^#;\n]+?) *;.*\bD{DEPTH} (\d+)", suite, re.MULTILINE))

    def query(self, sql: str) -> list[Any]:
        with closing(sqlite3.connect(self.store)) as store:
            return store.execute(sql).fetchall()

    def encode(self, method: str, path: str, body: object = None, key: str | None = None) -> bytes:
        content = b"" if body is None else json.dumps(body).encode()
        head = (f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}\r\n"
                + (f"Idempotency-Key: {key}\r\n" if key else "")
                + f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n")
        return head.encode() + content


class Connection:
    """Kept alive between requests. http.client would take more of the processor than the daemon does."""

    def __init__(self, daemon: Daemon) -> None:
        self.daemon = daemon
        self.socket = socket.create_connection(("127.0.0.1", daemon.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.received = b""

    def read_some(self) -> Any:
        """The reply's JSON once all of it has come; until then None."""
        more = self.socket.recv(1 << 18)
        if not more:
            raise ConnectionError("the daemon hung up")
        self.received += more
        head, gap, body = self.received.partition(b"\r\n\r\n")
        length = LENGTH_HEADER.search(head)
        if not gap or not length or len(body) < int(length.group(1)):
            return None
        self.received = b""
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"refused: {body.decode()}")
        return json.loads(body)

    def exchange(self, request: bytes) -> Any:
        self.socket.sendall(request)
        while (reply := self.read_some()) is None:
            pass
        return reply

    def call(self, method: str, path: str, body: object = None) -> Any:
        return self.exchange(self.daemon.encode(method, path, body))

    def wait(self, job: int) -> Any:
        return self.call("GET", f"/v1/jobs/{job}?wait=600")

    def close(self) -> None:
        self.socket.close()


def job_for(fen: str) -> dict[str, object]:
    return {"fen": fen, "depth": DEPTH}


def same_position(fen: str) -> str:
    return " ".join(fen.split()[:4])
