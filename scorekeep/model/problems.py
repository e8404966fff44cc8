"""What is wrong, where, and how to put it right."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

RULED_AGAINST = 1
NOT_UNDERSTOOD = 2


class Place(NamedTuple):
    file: str | None = None
    line: int | None = None
    round: int | None = None
    row: int | None = None
    column: int | None = None
    move: int | None = None
    part: str | None = None  # a round's key, the text of a move, or "On the table"

    def __str__(self) -> str:
        numbers = {"line": self.line, "round": self.round, "row": self.row, "column": self.column}
        numbered = [f"{name} {number}" for name, number in numbers.items() if number]
        last = f"Move {self.move} ({self.part})" if self.move else self.part
        return ", ".join(filter(None, (self.file, *numbered, last)))


class Action(NamedTuple):
    """Something to try. Each front end has its own words for it."""

    # "cards" and "points" ask for a player's entry, and then the name is the player's.
    kind: Literal["option", "command", "cards", "points"]
    name: str
    value: object = None
    when: str = ""  # how the sentence starts, "If the stock ran out", or in lower case how it ends
    also: "Action | None" = None  # something else to try

    def worded(self, wording: "Wording") -> list[str]:
        later = self.also.worded(wording) if self.also else []
        words = wording(self)
        if not words:
            return later
        starts = self.when[:1].isupper()
        sentence = f"{self.when}, {words}" if starts else f"{words} {self.when}".rstrip()
        return [f"{sentence[0].upper()}{sentence[1:]}.", *later]


Wording = Callable[[Action], str | None]  # None if the front end has no such action


def in_python(action: Action) -> str:
    if action.kind == "option":
        keyword = "marks" if action.name == "mark" else action.name
        value = action.value if isinstance(action.value, bool) else "..."
        return f"pass {keyword}={value}"
    if action.kind == "command":
        function = {"new": "GameFile.create", "score": "score_round"}.get(action.name, action.name)
        argument = "" if action.value is None else repr(action.value)
        return f"call {function}({argument})"
    return f"add {action.name!r} to {action.kind}"


class Problem(NamedTuple):
    code: str
    cause: str
    remedy: str = ""
    action: Action | None = None
    status: int = RULED_AGAINST
    players: tuple[str, ...] = ()
    place: Place = Place()
    typed: str = ""  # a name that was not found

    @property
    def finding(self) -> str:
        # A fault shared by several players names them in its cause.
        who = self.players[0] if len(self.players) == 1 else ""
        return ": ".join(filter(None, (str(self.place), who, self.cause)))

    def advice(self, wording: Wording) -> str:
        sentences = self.action.worded(wording) if self.action else []
        return " ".join([self.remedy, *sentences]).strip()

    def worded(self, wording: Wording) -> str:
        return f"{self.finding} {self.advice(wording)}".rstrip()

    @property
    def message(self) -> str:
        return self.worded(in_python)

    def of(self, *players: str) -> "Problem":
        return self._replace(players=tuple(name for name in players if name))

    def at(self, **place: Any) -> "Problem":
        """The same problem, with more known of its place."""
        return self._replace(place=self.place._replace(**place))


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

    def at(self, **place: Any) -> "Refusal":
        return Refusal(*(problem.at(**place) for problem in self.problems))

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


def illegal(code: str, cause: str, remedy: str = "", action: Action | None = None) -> Refusal:
    return Refusal(Problem(code, cause, remedy, action))


def unreadable(code: str, cause: str, remedy: str = "", action: Action | None = None) -> Refusal:
    return Refusal(Problem(code, cause, remedy, action, NOT_UNDERSTOOD))
