"""Tables on a terminal."""

from unittest.mock import Mock

import tabulate

from scorekeep.views.tables import table


def drawn(grid, width=80, **options):
    return [getattr(line, "text", line) for line in table(grid, width, **options)]


def test_tabulate_draws_them(monkeypatch):
    monkeypatch.setattr(tabulate, "tabulate", spy := Mock(wraps=tabulate.tabulate))
    assert drawn([["Round", "North"], ["1", "-5"]]) == [
        "Round  North",
        "-----  -----",
        "1         -5",
    ]
    spy.assert_called_once()


def test_text_stays_as_it_was_typed():
    assert drawn([["007", "1e5"], ["True", "1.50"], [" nan", "5 "]]) == [
        "007    1e5",
        "----  ----",
        "True  1.50",
        " nan    5",
    ]


def test_wide_and_combining_characters_line_up():
    assert drawn([["北家", "Zoe\u0308"], ["a", "1"]]) == [
        "北家  Zoe\u0308",
        "----  ---",
        "a       1",
    ]


def test_a_narrow_terminal_gets_blocks_with_the_labels():
    assert drawn([["#", "North", "East"], ["1", "5", ""]], width=10) == [
        *("#  North", "-  -----", "1      5"),
        "",
        *("#  East", "-  ----", "1"),
    ]


def test_a_table_with_no_rows():
    assert drawn([["Round", "North"]]) == ["Round  North", "-----  -----"]
