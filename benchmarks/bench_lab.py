"""A slider's round trip in the lab, beside what no server could spare: an empty request, and the solve."""

import json
import subprocess
import time
from collections.abc import Callable
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

import halfstreet as hs
from benchmarks.timing import HALFSTREET, Comparison

BETS = [f"{step / 20}" for step in range(1, 81)]  # The slider's stops. None repeats, so no cache can answer.


def comparisons() -> list[Comparison]:
    with subprocess.Popen([HALFSTREET, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
        try:
            lab = HTTPConnection(urlsplit(json.loads(server.stdout.readline())["url"]).netloc)

            def post(part: str, state: dict[str, str]) -> bytes:
                lab.request("POST", f"/parts/{part}", json.dumps(state).encode(), {"Content-Type": "application/json"})
                return lab.getresponse().read()

            def slide(bet: str) -> None:
                assert b"Exact" in post("answer", {"game": "kuhn", "p.B": bet})

            def floor(bet: str) -> None:
                post("", {})  # No route has this address, so no worker is asked.
                hs.solve(hs.load("kuhn", B=bet))

            slide("5"), floor("5")
            ours, theirs = map(median, zip(*((_once(slide, bet), _once(floor, bet)) for bet in BETS)))
        finally:
            server.terminate()
    return [Comparison("lab: a slider's round trip, Kuhn", "an empty request plus the solve", ours, theirs, at_most=3)]


def _once(work: Callable[[str], None], bet: str) -> float:
    start = time.perf_counter()
    work(bet)
    return time.perf_counter() - start
