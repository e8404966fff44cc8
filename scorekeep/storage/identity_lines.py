"""The few lines by which a ledger says which game and version it is.

The rest of its text is its *body*. Changes are made to the body, and the undo history holds only
that, since these lines are new after every change.
"""

import re

from scorekeep.model.problems import unreadable
from scorekeep.referee.identity import Identity
from scorekeep.storage.outline import end_of_head
from scorekeep.storage.syntax import Table, key_name, parse_toml

FORMAT = 4
_HEADING = "# scorekeep tells this game's copies apart by the next lines. Leave them as they are.\n"
_OWN_LINES = rf'(?m)^\n?{re.escape(_HEADING)}(?:identity\.[a-z]+ = "[0-9a-z ]*"\n)*'
_NAME = "[0-9a-z]{1,64}"


def body_of(text: str) -> str:
    """The text of a readable ledger, in today's format and with no identity."""
    text = re.sub(_OWN_LINES, "", text if text.endswith("\n") else text + "\n")
    end = end_of_head(text)
    head, changed = re.subn(r"(?m)^format = \d$", f"format = {FORMAT}", text[:end])
    text = head + text[end:]
    # Its owner, or another program, may have written either in some other way.
    has_identity = "identity" in text.lower() and "identity" in map(key_name, parse_toml(text))
    if changed and not has_identity:
        return text
    from scorekeep.storage import editor

    return editor.in_format(editor.without_table(text, "identity"), FORMAT)


def with_identity(body: str, identity: Identity) -> str:
    values = {
        "id": identity.id,
        "version": " ".join(identity.versions),
        "meaning": identity.meaning,
        "ancestors": " ".join(identity.ancestors),
    }
    lines = "".join(f'identity.{key} = "{value}"\n' for key, value in values.items() if value)
    end = end_of_head(body)
    return f"{body[:end]}\n{_HEADING}{lines}{body[end:]}"


def read_identity(table: object) -> Identity:
    keys: Table = {}
    if isinstance(table, dict):
        keys = {key_name(key): value for key, value in table.items()}
    id_, meaning = names_in(keys.pop("id", "")), names_in(keys.pop("meaning", ""))
    versions = names_in(keys.pop("version", ""))
    ancestry = keys.pop("ancestors", "")  # a first version has none
    ancestors = names_in(ancestry)
    if keys or len(id_) != 1 or len(meaning) != 1 or not versions or (ancestry and not ancestors):
        cause = "The lines that say which game this is are damaged."
        remedy = "Put them back from a copy, or delete all of them to make it a game of its own."
        raise unreadable("bad-value", cause, remedy)
    return Identity(id_[0], versions, ancestors, meaning[0])


def names_in(value: object) -> tuple[str, ...]:
    """Of games or versions, with spaces between. There are none if any is damaged."""
    names = value.split() if isinstance(value, str) else []
    return tuple(names) if all(re.fullmatch(_NAME, name) for name in names) else ()
