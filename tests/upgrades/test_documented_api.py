"""Every name, signature and attribute that docs/api.md gives is in the package."""

import builtins
import inspect
import re
from collections.abc import Mapping
from operator import attrgetter
from typing import get_args, get_origin

import pytest

import scorekeep
from tests.examples import NORTH, SOUTH
from tests.upgrades.manual import items, paths_named, prose_of, sections, spans, tables

PAGE = prose_of("docs/api.md")
RESULTS = sections(PAGE)["Results"]
ATTRIBUTES = {spans(kind)[0]: text for _, *rows in tables(RESULTS) for kind, text in rows}
# Below the table, a sentence such as "A problem's `place` has `file` and `line`."
SENTENCES = dict(
    sentence.split(" has ", 1)
    for item in items(RESULTS)
    for sentence in re.split(r"(?<=\.) ", item)
    if not item.startswith("|") and re.search(r" has .*`", sentence)
)


def calls():
    """The parameters of each call in a table. If its title is a class, they are methods."""
    for (title, *_), *rows in tables(PAGE):
        for call in (span for row in rows for span in spans(row[0])):
            if match := re.fullmatch(r"([\w.]+)\((.*)\)", call):
                owner = spans(title) if call[0].islower() else []
                yield ".".join([*owner, match[1]]), re.findall(r"[^, ]+", match[2])


CALLS = dict(calls())


@pytest.fixture
def samples():
    """Results of each type in the table, and of the subject of each sentence below it."""
    rules = {"target": 400, "stakes": "1-3"}
    file = scorekeep.GameFile.create("game.toml", "mille", ["North", "South"], rules=rules)
    change = file.record({"North": NORTH, "South": SOUTH})  # North wins, and is paid
    check = scorekeep.check_melds("mille", "KKK")
    turn = scorekeep.rule_on_turn("mille", "take", hand="Q Q 4", pile="Q")
    layout = scorekeep.best_layout("militaire", "444 KKK QC AC")
    round_ = scorekeep.score_round("mille", {"North": NORTH, "South": SOUTH})
    with pytest.raises(scorekeep.Refusal) as caught:
        scorekeep.score_round("militaire", {"East": "456S", "West": ""})  # nobody is out
    (problem,) = caught.value.problems
    results = [file, change, change.after, change.standings, check, turn, layout, round_, problem]
    return {
        **{type(result).__name__: [result] for result in [*results, caught.value]},
        "Every ruling on typed cards also": [check, turn, layout, round_],
        "A layout's `score`, and each player's `working`,": [layout.score, round_.working["South"]],
        "A problem's `place`": [problem.place],
        "That": [problem.action],
    }


def has(value, path):
    """Of a list or a mapping on the way, the first value is looked at."""
    for name in path:
        if isinstance(value, Mapping):
            value = list(value.values())
        if type(value) in (list, tuple):
            value = value[0]
        if not hasattr(value, name):
            return False
        value = getattr(value, name)
    return True


def missing(text, values):
    paths = paths_named(text)
    assert paths, "no attribute is named"
    return [".".join(path) for path in paths if not all(has(value, path) for value in values)]


def parameters_of(function):
    """Without `self`. A function with **options takes only the names that their type has."""
    found = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.VAR_KEYWORD:
            (options,) = get_args(each.annotation)
            names = (get_origin(options) or options).__annotations__
            found += [inspect.Parameter(name, each.KEYWORD_ONLY, default=None) for name in names]
        elif each.name != "self":
            found.append(each)
    return found


def check_call(function, words):
    signature = inspect.Signature(parameters_of(function))
    words = [word for word in words if word != "..."]
    star = next((i for i, word in enumerate(words) if word.startswith("*")), len(words))
    by_place, by_name = words[:star], words[star + 1 :]
    more = ["one", "another"] if words[star : star + 1] not in ([], ["*"]) else []
    assert list(signature.parameters)[: len(by_place)] == by_place
    signature.bind(*by_place, *more, **dict.fromkeys(by_name))
    signature.bind(**dict.fromkeys(by_place + by_name))


def test_the_public_names_are_those_on_the_page():
    classes = {span for span in spans(PAGE) if re.fullmatch(r"(?:[A-Z][a-z]+)+", span)}
    names = (classes - set(dir(builtins))) | {call.partition(".")[0] for call in CALLS}
    assert names == set(scorekeep.__all__)
    assert [name for name in names if not hasattr(scorekeep, name)] == []


@pytest.mark.parametrize("name", CALLS)
def test_a_call_fits_as_it_is_shown(name):
    check_call(attrgetter(name)(scorekeep), CALLS[name])


def test_edit_takes_the_arguments_of_record():
    check_call(scorekeep.GameFile.edit, ["number", *CALLS["GameFile.record"]])


def test_each_change_takes_expect():
    methods = [attrgetter(name)(scorekeep) for name in CALLS if name.startswith("GameFile.")]
    signatures = {method.__name__: inspect.signature(method) for method in methods}
    changes = [
        name
        for name, signature in signatures.items()
        if signature.return_annotation in (scorekeep.Change, None)
    ]
    assert {"record", "delete"} <= set(changes)
    for name in changes:
        method = getattr(scorekeep.GameFile, name)
        assert "expect" in [each.name for each in parameters_of(method)], name


def test_a_game_file_keeps_its_path():
    assert str(scorekeep.GameFile("game.toml").path) == "game.toml"


@pytest.mark.parametrize("kind", ATTRIBUTES)
def test_a_result_has_its_attributes(samples, kind):
    assert isinstance(samples[kind][0], getattr(scorekeep, kind))
    assert missing(ATTRIBUTES[kind], samples[kind]) == []


@pytest.mark.parametrize("subject", SENTENCES)
def test_a_part_of_a_result_has_its_attributes(samples, subject):
    text = re.sub(r"\(.*?\)", "", SENTENCES[subject])  # here, brackets hold an attribute's values
    assert missing(text, samples[subject]) == []


def test_an_attribute_that_is_gone_is_noticed(samples):
    text = "`legal`, `lawful`, `melds` (each with `kind`, `legal`), `contract.size`"
    assert missing(text, samples["Check"]) == ["lawful", "melds.legal", "contract.size"]


@pytest.mark.parametrize(
    "words", ["melds game", "game", "game melds rules", "game melds * rule", "game melds *more"]
)
def test_a_call_that_does_not_fit_is_noticed(words):
    with pytest.raises((AssertionError, TypeError)):
        check_call(scorekeep.check_melds, words.split())
