"""Who is who. Names that renamings link are one person, who is called by the latest."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from scorekeep.model.english import listed
from scorekeep.model.names import folded
from scorekeep.model.problems import Action, Problem, Refusal


class Renaming(NamedTuple):
    id: str
    order: int
    old: str
    new: str
    undone: bool = False


class People:
    def __init__(self, renamings: Iterable[Renaming] = ()) -> None:
        """The renamings are in order."""
        self._called: dict[str, str] = {}  # by each folded name that a person has had
        for _, _, old, new, undone in renamings:
            if not undone:
                linked = {folded(self.name_for(old)), folded(self.name_for(new))}
                earlier = [key for key, name in self._called.items() if folded(name) in linked]
                self._called |= dict.fromkeys([*earlier, folded(old), folded(new)], new)

    def __bool__(self) -> bool:
        return bool(self._called)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, People) and self._called == other._called

    def name_for(self, name: str) -> str:
        return self._called.get(folded(name), name)

    def is_old_name(self, name: str) -> bool:
        return folded(self.name_for(name)) != folded(name)

    def at_one_table(self, players: Collection[str]) -> dict[str, str]:
        """The names that change. None does if that would seat someone twice."""
        names = {name: self.name_for(name) for name in players}
        if len(set(map(folded, names.values()))) < len(names):
            return {}
        return {old: new for old, new in names.items() if old != new}

    def seated_twice(self, players: Collection[str]) -> Iterator[Problem]:
        for person in dict.fromkeys(map(self.name_for, players)):
            names = [name for name in players if self.name_for(name) == person]
            if len(names) > 1:
                cause = f"{listed(names)} played in this game, but were renamed as one person."
                remedy = "Its names are shown as they were written."
                action = Action("command", "rename", "--undo", "If they are two people")
                yield Problem("seated-twice", cause, remedy, action)

    def about_old_names(self, typed: Iterable[str]) -> list[Problem]:
        return [
            Problem(
                "old-name",
                f"{name} was renamed, and now means {self.name_for(name)}.",
                "If this is a different person, give them a different name.",
            )
            for name in typed
            if self.is_old_name(name)
        ]

    def explained(self, refusal: Refusal) -> Refusal:
        """With a word on any name that was not found because it is an old one."""
        problems = []
        for problem in refusal.problems:
            for about in self.about_old_names([problem.typed] if problem.typed else []):
                problem = problem._replace(remedy=f"{about.cause} {about.remedy}")
            problems.append(problem)
        return Refusal(*problems)
