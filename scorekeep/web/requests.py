"""A phone's request to values. Anything but a small JSON object of the right shape is refused."""

import json
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from scorekeep.entry.keypad import Taps
from scorekeep.model import limits
from scorekeep.notation.values import read_points

T = TypeVar("T", str, int)


class Body:
    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    @property
    def chosen_player(self) -> str:
        """Whose phone it is, on a club night."""
        return str(self._values.get("me") or "")

    def one(self, key: str, kind: type[T]) -> T:
        value = self._values.get(key)
        if not isinstance(value, kind) or len(str(value)) > limits.TEXT_LENGTH:
            raise HTTPException(400, f"The request needs {key}, as a short {kind.__name__}.")
        return value

    def texts(self, key: str) -> list[str]:
        value = self._values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            raise HTTPException(400, f"The request needs {key}, as a list of texts.")
        return value

    def taps(self) -> Taps:
        points = self._values.get("points")
        if points is not None:
            return Taps([], [], read_points(points))
        return Taps(self.texts("melds"), self.texts("hand"))


async def read_body(request: Request) -> Body:
    # Another site's page can post plain text here, but a browser does not let it post JSON.
    if (
        request.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        != "application/json"
    ):
        raise HTTPException(415, "Only JSON is accepted. Send it as application/json.")
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > limits.REQUEST_BYTES:
            raise HTTPException(413, f"A request is {limits.REQUEST_BYTES // 1024} KB at most.")
    try:
        values = json.loads(data)
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise HTTPException(400, "The request must be one JSON object.")
    return Body(values)
