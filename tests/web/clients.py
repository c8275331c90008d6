"""Plain clients of the running app."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from websockets.sync.client import connect

PATIENCE = 60
LINE = {"A": "1,0;1,1;1,2", "b": "6,0,0"}


def fetch(app, path, method="GET", body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", app.port, timeout=PATIENCE)) as connection:
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response


def finish(coroutine):
    """In another thread, because Playwright keeps a loop running in this one once a browser test has run."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def open_socket(app, path="/lstsq/live", **options):
    return connect(f"ws://127.0.0.1:{app.port}{path}", proxy=None, max_size=None, max_queue=None, **options)


def request(n=1, ops=(), page="projection", state=LINE):
    return json.dumps({"n": n, "page": page, "state": state, "ops": ops})


def ask(socket, *arguments, **fields):
    socket.send(request(*arguments, **fields))
    return json.loads(socket.recv(PATIENCE))


def typed(value):
    """Into the first cell of b."""
    return [{"do": "cell", "row": 0, "column": 2, "value": str(value)}]
