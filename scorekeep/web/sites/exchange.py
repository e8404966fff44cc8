"""A request and its reply, as plain values, whatever carries them."""

import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self


class Request(NamedTuple):
    method: str
    path: str
    query: Mapping[str, str] = MappingProxyType({})
    body: bytes = b""


class Reply(NamedTuple):
    status: int
    kind: str  # "text/html"
    body: bytes
    location: str = ""  # where to go instead
    file_name: str = ""  # if it is to be sent on as a file

    @classmethod
    def page(cls, html: str, status: int = 200) -> Self:
        return cls(status, "text/html", html.encode())

    @classmethod
    def json(cls, value: object, status: int = 200) -> Self:
        return cls(status, "application/json", json.dumps(value).encode())

    @classmethod
    def redirect(cls, location: str) -> Self:
        return cls(307, "text/plain", b"", location)


class BadRequest(Exception):
    """A request that no page of ours would have sent."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.reply = Reply.json({"problems": [{"code": "bad-request", "message": message}]}, status)
