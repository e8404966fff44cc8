"""Every key that docs/reference/json.md names is in the answer of its command."""

import json
import shlex
from pathlib import Path

import pytest

from tests.examples import ROUND
from tests.upgrades.manual import items, paths_named, prose_of, sections, spans

# Each command in a heading has that section's keys. A heading with no command stands for itself.
SECTIONS = {
    subject: text
    for heading, text in sections(prose_of("docs/reference/json.md")).items()
    for subject in spans(heading) or [heading]
}

WON = ["new mille North South --rule stakes=1-3 --rule target=400", ROUND]
DRAW = "tables mille North East South --rule stakes=1-3 --start"
SEASON = "import militaire season.csv --season"

# How to get the answers for each subject. A step is a command line, whose answer counts if it has
# --json; or a line and the status that it exits with; or files to write.
A_PAYMENT = """format = 2
[[payments]]
id = "a1"
time = 2026-12-25 22:40:05
payer = "South"
payee = "North"
amount = 4
"""
STEPS = {
    "Any refusal": [("standings --json", 2)],
    "check": ["check mille QQQ --json"],
    "score": ["score militaire '456S, 999 / KD' --json"],
    "best": ["best militaire 444 KKK QC AC --json"],
    "turn": ["turn mille --hand 'Q Q 4' --pile Q take --json"],
    "cut": ["cut mille North:4H South:5H --json"],
    "rules": ["rules --json", "rules mille --json"],
    "standings": [*WON, "standings --json"],
    "show": [*WON, "show --json"],
    "rounds": [*WON, "standings --json"],
    "verify": [*WON, "verify --json"],
    "delete": [*WON, "delete north-south --json"],
    "games": [*WON, "games --json"],
    "tables": [f"{DRAW} --json", "tables mille --undo --json"],
    "night": [
        "tables mille North South --rule stakes=1-3 --start",
        "use 'table 1'",
        "round North=1300 South=700",
        "night --json",
    ],
    "import --season": [
        "new militaire North East --date 2025-01-01",
        "round North=505 East=90",
        {
            "season.csv": "Date,North,East,South,Note\n2025-01-01,505,90,,\n"
            "2025-01-08,510,320,,\n2025-01-15,400,520,,\n2025-01-22,150,525,,\n"
            "2025-01-29,530,60,,\n2025-02-05,45,515,,\n2025-02-12,540,75,,\n"
        },
        SEASON,
        "use 2025-01-08",
        "set target=400",
        {
            "season.csv": "Date,North,East,South,Note\n2025-01-01,505,95,,\n"
            "2025-01-08,510,325,,\n2025-01-16,400,520,,\n2025-01-22,150,,525,\n"
            "2025-01-29,530,60,,late\n2025-02-05,45,515,,\n"
        },
        f"{SEASON} --rule target=450 --json",
    ],
    "import --undo": [
        {"sheet.csv": "North,South\n10,20\n"},
        "import mille sheet.csv",
        "import --undo --json",
    ],
    "send": [*WON, "send --json"],
    "rename --all": [*WON, "rename South West --all --json"],
    "paid": [
        "night --in North --in South",
        *WON,
        "paid South North 4 --json",
        "paid --undo --json",
        {"../home/payments.toml": A_PAYMENT},
        "paid --keep --id a1 --json",
    ],
    "bring": [
        "new mille North South --file away.toml",
        "bring away.toml",
        "round North=10 South=20 --file away.toml",
        "use north-south",
        "round North=30 South=40",
        "bring away.toml --json",
    ],
    "serve": [*WON, "serve --tables --entry --port 0 --json"],
    "stats": [*WON, "stats --json"],
    "A correction that leaves another round illegal": [
        {
            "game.toml": 'game = "mille"\nplayers = ["North", "South"]\n'
            + '[[rounds]]\ncards = { North = "K K", South = "" }\n' * 2
        },
        "remove 1 --file game.toml --json",
    ],
}
# These subjects are a list under that key, and not a whole answer.
INNER = {"rounds"}

CHANGES = [
    "new mille North South",
    "round North=5 East=10 South=15",
    "set target=600",
    "end",
    "join West",
    "leave East",
    "seats North South East",
    "undo",
    "redo",
    "edit 1 North=15",
    "swap 1 North East",
    "remove 1",
    "rename South West",
]


@pytest.fixture
def answers_to(sk, serve):
    def answers(step):
        if isinstance(step, dict):
            for name, text in step.items():
                Path(name).write_text(text, "utf-8")
            return []
        line, status = (step, 0) if isinstance(step, str) else step
        command, *words = shlex.split(line)
        if command == "serve":
            return [serve(*words).keys]
        out = sk(line, status=status).out
        return [json.loads(each) for each in out.splitlines()] if "--json" in words else []

    return lambda steps: [answer for step in steps for answer in answers(step)]


def contents(value, path=()):
    """Every value within a JSON value, with the keys that lead to it."""
    yield path, value
    if isinstance(value, list):
        for item in value:
            yield from contents(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from contents(item, (*path, key))


def fits(named, real):
    """The page may leave out keys in between, such as a player's name."""
    between = iter(real)
    has_same_ends = (named[:1], named[-1:]) == (real[:1], real[-1:])
    return has_same_ends and all(key in between for key in named)


def missing(text, answers):
    found = list(contents(answers))
    # A name in brackets after a key may be one of its values.
    values = {(path[-1], value) for path, value in found if path and isinstance(value, str)}
    return [
        ".".join(named)
        for item in items(text)
        for named in paths_named(item)
        if named[-2:] not in values and not any(fits(named, real) for real, _ in found)
    ]


def test_every_section_has_its_steps():
    assert sorted(SECTIONS) == sorted(STEPS)


@pytest.mark.parametrize("subject", [subject for subject in SECTIONS if subject in STEPS])
def test_the_keys_are_there(answers_to, subject):
    answers = answers_to(STEPS[subject])
    if subject in INNER:
        answers = [answer[subject] for answer in answers]
    assert missing(SECTIONS[subject], []), "the section names no key"
    assert missing(SECTIONS[subject], answers) == []


@pytest.mark.parametrize("line", CHANGES)
def test_a_change_gives_the_standings(answers_to, line):
    game = ["new militaire North East South", *["round North=10 East=20 South=30"] * 2, "undo"]
    absent = missing(SECTIONS["standings"], answers_to([*game, f"{line} --json"]))
    assert [key for key in absent if not key.startswith("settlement.")] == []  # no stakes here


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("- `melds`, `legal`\n- with `--undo`, `undone`", ["legal", "undone"]),
        ("- `kind`", ["kind"]),
        ("- `melds`: each with `kind` and\n  `score`", ["melds.score"]),
        ("- `melds` and `score`: each with `kind`", ["score.kind"]),
        ("- `melds` (each with `kind`, `worth`), `score`", ["melds.worth"]),
        ("- `melds`: each with `kind` (`set` or `run`)", ["melds.kind.run"]),
    ],
)
def test_a_key_that_is_gone_or_elsewhere_is_noticed(text, absent):
    assert missing(text, [{"melds": [{"kind": "set"}], "score": 30}]) == absent
