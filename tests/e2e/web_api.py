"""Reading the routes under /api/ as a program would, from docs/reference/web-api.md."""
import re
from urllib.parse import urlencode, urljoin

from web import fetch

WITH_WEB = "--http", "127.0.0.1:0"


def path_of(route, **parameters):
    return f"/api/{route}" + (f"?{urlencode(parameters)}" if parameters else "")


def reply_to(server, route, **parameters):
    reply = fetch(server, path_of(route, **parameters))
    assert reply.status == 200, reply.body
    return reply


def read(server, route, **parameters):
    reply = reply_to(server, route, **parameters)
    assert reply.headers["Content-Type"].startswith("application/json")
    return reply.json()


def refusal_of(server, route, **parameters):
    """The status, the code and the message."""
    reply = fetch(server, path_of(route, **parameters))
    assert reply.json().keys() == {"code", "message"} and reply.json()["message"].isprintable()
    return reply.status, reply.json()["code"], reply.json()["message"]


def pages_of(server, route, **parameters):
    """Follows each `Link`."""
    path = path_of(route, **parameters)
    replies = [fetch(server, path)]
    while link := replies[-1].headers.get("Link"):
        path = urljoin(path, re.fullmatch(r'<(\?[!-~]*)>; rel="next"', link)[1])
        replies.append(fetch(server, path))
    assert {reply.status for reply in replies} == {200}
    return replies


def items_of(replies, key=None):
    return [item for reply in replies for item in (reply.json()[key] if key else reply.json())]
