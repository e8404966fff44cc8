"""What is wrong, where, and how to put it right."""

from collections.abc import Iterable
from typing import NamedTuple

RULED_AGAINST = 1
NOT_UNDERSTOOD = 2


class Problem(NamedTuple):
    code: str
    cause: str
    remedy: str = ""
    status: int = RULED_AGAINST
    players: tuple[str, ...] = ()
    place: str = ""

    @property
    def finding(self) -> str:
        # A fault shared by several players names them in its cause.
        who = self.players[0] if len(self.players) == 1 else ""
        return ": ".join(part for part in (self.place, who, self.cause) if part)

    @property
    def message(self) -> str:
        return f"{self.finding} {self.remedy}".rstrip()

    def of(self, *players: str) -> "Problem":
        return self._replace(players=tuple(name for name in players if name))

    def at(self, place: str) -> "Problem":
        """The same problem, inside a wider place: "round 2" becomes "game.toml, round 2"."""
        return self._replace(place=", ".join(part for part in (place, self.place) if part))


class Refusal(Exception):
    """Raised with every problem that was found, not only the first."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(problem.message for problem in self.problems)

    @property
    def status(self) -> int:
        return worst_status(self.problems)

    def at(self, place: str) -> "Refusal":
        return Refusal(*(problem.at(place) for problem in self.problems))

    def of(self, player: str) -> "Refusal":
        return Refusal(*(problem.of(player) for problem in self.problems))


class Faults(list[Problem]):
    """Gathers the refusals of several steps, each run under `with faults:`."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Refusal):
            self.extend(error.problems)
        return isinstance(error, Refusal)

    def refuse(self) -> None:
        if self:
            raise Refusal(*self)


def worst_status(problems: Iterable[Problem]) -> int:
    return max((problem.status for problem in problems), default=0)


def illegal(code: str, cause: str, remedy: str = "") -> Refusal:
    return Refusal(Problem(code, cause, remedy))


def unreadable(code: str, cause: str, remedy: str = "") -> Refusal:
    return Refusal(Problem(code, cause, remedy, NOT_UNDERSTOOD))
