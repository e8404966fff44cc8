"""A phone's request to values. Anything but a JSON object of the right shape is refused."""

import json
from typing import Any, TypeVar

from scorekeep.entry.keypad import Taps
from scorekeep.entry.shared import Sender
from scorekeep.model import limits
from scorekeep.notation.house_rules import split_rule
from scorekeep.notation.values import read_sum
from scorekeep.web.sites.exchange import BadRequest

T = TypeVar("T", str, int)
_LONGEST_ID = 64


class Body:
    def __init__(self, data: bytes) -> None:
        try:
            values = json.loads(data)
            json.dumps(values, ensure_ascii=False).encode()  # half a character cannot be shown
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise BadRequest(400, "The request must be one JSON object.")
        self._values: dict[str, Any] = values

    def request(self) -> str:
        """Its own id."""
        request = self.one("id", str)
        if not 0 < len(request) <= _LONGEST_ID:
            raise BadRequest(400, f"The request needs an id of 1 to {_LONGEST_ID} characters.")
        return request

    def sender(self) -> Sender:
        return Sender(self.request(), self.one("game", str), self.one("round", str))

    def one(self, key: str, kind: type[T]) -> T:
        value = self._values.get(key)
        if not isinstance(value, kind) or len(str(value)) > limits.TEXT_LENGTH:
            raise BadRequest(400, f"The request needs {key}, as a short {kind.__name__}.")
        return value

    def has(self, key: str) -> bool:
        return key in self._values

    def texts(self, key: str) -> list[str]:
        value: list[str] = self._values.get(key, [])
        if not _is_texts(value):
            raise BadRequest(400, f"The request needs {key}, as a list of texts.")
        return value

    def lists_of_texts(self, key: str) -> list[list[str]]:
        value = self._values.get(key)
        if not isinstance(value, list) or not all(map(_is_texts, value)):
            raise BadRequest(400, f"The request needs {key}, as lists of texts.")
        return value

    def texts_by_key(self, key: str) -> dict[str, str]:
        value = self._values.get(key, {})
        if not isinstance(value, dict) or not all(isinstance(v, str) for v in value.values()):
            raise BadRequest(400, f"The request needs {key}, as an object of texts.")
        return value

    def taps(self) -> Taps:
        points = self._values.get("points")
        return self.cards() if points is None else Taps([], [], read_sum(points))

    def cards(self) -> Taps:
        return Taps(self.texts("melds"), self.texts("hand"))

    def house_rules(self) -> dict[str, str]:
        """Each rule's box, and one more for any others as KEY=VALUE. An empty box says nothing."""
        others = map(split_rule, self.one("moreRules", str).replace(",", " ").split())
        boxes = {key: value for key, value in self.texts_by_key("rules").items() if value.strip()}
        return boxes | dict(others)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
