"""Players' names: which are allowed, and which player a typed name means."""

import unicodedata
from collections.abc import Iterable, Sequence

from scorekeep.model import limits
from scorekeep.model.english import CONTROLS, did_you_mean, listed, quoted
from scorekeep.model.problems import NOT_UNDERSTOOD, Problem, Refusal, unreadable


def folded(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
        name = name.replace("’", "'")
    return " ".join(name.lower().split())


def spellings_of(names: Iterable[str]) -> dict[str, str]:
    """Each person once, by folded name, as they are first spelt."""
    people: dict[str, str] = {}
    for name in dict.fromkeys(names):
        people.setdefault(folded(name), name)
    return people


def bare_letters(name: str) -> str:
    """It is the same for names that differ only in accents, spaces or punctuation."""
    letters = []
    for character in unicodedata.normalize("NFD", folded(name)):
        is_punctuation_or_space = unicodedata.category(character).startswith(("P", "Z"))
        if not unicodedata.combining(character) and not is_punctuation_or_space:
            # Ø and Ł have no accent to take off, but their names say "WITH STROKE".
            letter, _, _ = unicodedata.name(character, character).partition(" WITH ")
            letters.append(letter)
    return ",".join(letters)


def close_to(name: str, players: Sequence[str]) -> list[str]:
    """Those whose names this may be a misspelling of, the likeliest first."""
    name = name[: limits.NAME_LENGTH]
    letters = bare_letters(name)
    same_letters = [each for each in players if bare_letters(each) == letters]
    misspelt = [each for each in players if _is_one_slip_apart(folded(name), folded(each))]
    return list(dict.fromkeys([*same_letters, *misspelt]))


def _is_one_slip_apart(one: str, other: str) -> bool:
    """A letter more, fewer or other, or two that have changed places."""
    start = _shared_start(one, other)
    end = _shared_start(one[start:][::-1], other[start:][::-1])
    own, theirs = one[start : len(one) - end], other[start : len(other) - end]
    is_a_slip = max(len(own), len(theirs)) == 1 or (len(own) == 2 and own == theirs[::-1])
    # Player 1 and Player 2 are two people, and so are Jo and Mo.
    is_numbered = any(map(str.isdigit, own + theirs))
    return is_a_slip and not is_numbered and max(len(one), len(other)) > 3


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def alike(typed: str, players: Sequence[str]) -> list[str]:
    """Those whom a name that is nobody's may have been meant for, the likeliest first."""
    typed = typed[: limits.NAME_LENGTH]
    near = [name for name in players if did_you_mean(typed, [name])]
    return list(
        dict.fromkeys([*close_to(typed, players), *matching_players(typed, players), *near])
    )


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > limits.NAME_LENGTH:
        fault = f"is longer than {limits.NAME_LENGTH} characters"
    elif CONTROLS.search(typed.strip().replace("\t", " ")):
        fault = "holds a control character, or a byte that is not text"
    elif all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        fault = "is empty"
    elif ":" in folded(name):
        fault = "holds a colon, which ends a name in an entry"
    else:
        return name
    raise unreadable("bad-name", f"The name {quoted(typed)} {fault}.", "Choose another.")


def clean_names(typed: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        if folded(name) in names:
            cause = f"The name {quoted(name)} is there twice"
            cause += "." if name in names.values() else ", whatever its spelling or letter case."
            raise unreadable("repeated-name", cause, "Give each player a name of their own.")
        names[folded(name)] = name
    return tuple(names.values())


def without_commas(typed: Iterable[str], known: Iterable[str] = ()) -> list[str]:
    """In a list such as North, East, a comma that ends a name is no part of it, unless known."""
    kept = {folded(name) for name in known if name.endswith(",")}
    names = []
    for name in typed:
        if folded(name) in kept or not name.rstrip().endswith(","):
            names.append(name)
        elif bare := name.rstrip(", \t"):
            names.append(bare)
    return names


def split_at_commas(typed: Iterable[str], known: Iterable[str]) -> list[str]:
    """North,South is two people, unless it is a known player's name."""
    whole = set(map(folded, known))
    names = []
    for text in typed:
        parts = [part.strip() for part in text.split(",") if part.strip()]
        names += [text] if folded(text) in whole or "," not in text else parts
    return names


def matching_players(typed: str, players: Sequence[str], *, prefix: bool = True) -> list[str]:
    """The player with this whole name; failing that, those whose names start with it."""
    wanted = folded(typed)
    whole = [name for name in players if folded(name) == wanted]
    if whole or not prefix or not wanted:
        return whole
    return [name for name in players if folded(name).startswith(wanted)]


def find_player(typed: str, players: Sequence[str], *, prefix: bool = True) -> str:
    if typed in players:
        return typed
    found = matching_players(typed, players, prefix=prefix)
    if len(found) == 1:
        return found[0]
    if found:
        cause = f"{quoted(typed)} could be {listed(found, 'or')}."
        raise unreadable("ambiguous-name", cause, "Type more of the name.")
    remedy = f"{did_you_mean(typed, players)}The players are {listed(players)}."
    cause = f"{quoted(typed)} is not a player here."
    raise Refusal(Problem("unknown-player", cause, remedy, status=NOT_UNDERSTOOD, typed=typed))
