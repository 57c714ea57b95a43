import asyncio
import json
import multiprocessing
import socket
import threading
import time
from importlib.util import find_spec

import httpx
import pytest

from halfstreet.errors import LimitError
from halfstreet.limits import REQUEST_BYTES, Limit
from halfstreet.web.app import PAGES
from halfstreet.web.server import Lab
from halfstreet.web.workers import _PRELOADED, Workers

HEAVY = {"game": "kuhn-n", "p.n": "10000", "view": "why"}


@pytest.fixture
def client(lab):
    with httpx.Client(base_url=lab, trust_env=False, timeout=60) as opened:
        yield opened


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("address", [*PAGES, "/static/main.js"])
def test_everything_is_served_under_a_policy_that_allows_only_the_lab_itself(client, address):
    response = client.get(address)
    policy = dict(rule.split(" ", 1) for rule in response.headers["content-security-policy"].split("; "))
    assert response.status_code == 200
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert {source for sources in policy.values() for source in sources.split()} == {"'none'", "'self'", "data:"}


@pytest.mark.parametrize("address", ["/docs", "/redoc", "/openapi.json", "/static/%2e%2e/app.py"])
def test_nothing_else_is_served(client, address):
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("host", ["lab.example", "127.0.0.1.example", "localhost.example:8000", ""])
def test_a_foreign_host_is_refused(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://lab.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(client, origin):
    assert client.post("/parts/answer", json={}, headers={"Origin": origin}).status_code == 403


def test_localhost_is_served_too(client):
    own = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert "1/18" in client.post("/parts/answer", json={}, headers=own).json()["html"]


def test_what_a_form_could_send_is_refused(client):
    assert client.post("/parts/answer", content="{}", headers={"Content-Type": "text/plain"}).status_code == 415


def test_a_request_past_the_size_limit_is_refused(client):
    refusal = client.post("/parts/answer", json={"text": "#" * REQUEST_BYTES.most})
    assert (refusal.status_code, "the limit is 2,000,000" in refusal.text) == (413, True)


def test_a_request_cannot_hide_its_size(client):
    unsized = client.post("/parts/answer", content=iter([b"{}"]), headers={"Content-Type": "application/json"})
    assert unsized.status_code == 411


@pytest.mark.parametrize("body", ["[]", '{"game": 1}', "{", '{"game": ["\\ud800"]}', "[" * 100_000], ids=range(5))
def test_a_state_is_a_table_of_text(client, body):
    assert client.post("/parts/answer", content=body, headers={"Content-Type": "application/json"}).status_code == 400


def test_only_listed_parts_can_be_asked_for(client):
    assert client.post("/parts/game:shelves", json={}).status_code == 404


def test_a_busy_port_is_one_clear_error(halfstreet):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refusal = halfstreet(f"serve --port {port}").refusal
    assert refusal.startswith(f"port {port} is in use")
    assert len(refusal.splitlines()) == 1


def test_a_solve_past_its_time_is_killed_and_the_next_is_answered():
    async def walk():
        workers, others = Workers(), set(multiprocessing.active_children())
        workers.open()
        await workers.ask("answer", {})
        (first,) = set(multiprocessing.active_children()) - others
        await workers.ask("answer", {"p.B": "2"})
        assert set(multiprocessing.active_children()) - others == {first}, "a process serves many requests"
        with pytest.raises(LimitError, match="the limit is 1"):
            await workers.ask("answer", HEAVY, Limit(1, "seconds", ""))
        wait_until(lambda: not first.is_alive())
        assert "1/18" in json.loads(await workers.ask("answer", {}))["html"]
        workers.close()

    asyncio.run(walk())


def test_a_heavy_solve_blocks_nobody_and_ends_when_its_request_is_dropped():
    server, others = Lab(0, Workers()), set(multiprocessing.active_children())
    (thread := threading.Thread(target=server.run_until_stopped)).start()
    try:
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
            client.post("/parts/answer", json={})
            (busy,) = set(multiprocessing.active_children()) - others
            with socket.create_connection((client.base_url.host, client.base_url.port)) as page:
                body = json.dumps(HEAVY)
                headers = f"Host: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
                page.sendall(f"POST /parts/answer HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
                wait_until(lambda: not server._workers._idle)
                assert "1/18" in client.post("/parts/answer", json={}).json()["html"]
                assert busy.is_alive()
            wait_until(lambda: not busy.is_alive())
    finally:
        server.should_exit = True
        thread.join()
    wait_until(lambda: set(multiprocessing.active_children()) <= others)


@pytest.mark.parametrize("module", _PRELOADED)
def test_each_preloaded_module_exists_since_the_fork_server_skips_a_missing_one_in_silence(module):
    assert find_spec(f"halfstreet.{module}")
