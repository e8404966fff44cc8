"""The zips that a release sent, and what it remembered about those that it was brought."""

import re
import shutil

import pytest

from tests.upgrades.folders import (
    CORRECTED,
    DISPUTED,
    FINISHED,
    FOURTH,
    GAMES,
    RELEASED,
    games,
    owed,
    totals_after,
)

SENT = RELEASED / FOURTH / "sent.zip"
OWED = [("East", "North", 9 - 4), ("Green", "Blue", 8)]


def in_order(totals_by_name):
    """A game that is brought gets a new name, from its date and its players."""
    return sorted(sorted(totals.items()) for totals in totals_by_name.values())


def test_a_zip_comes_in_whole_and_only_once(sk):
    sk("bring", SENT)
    again = sk("bring --json", SENT).json
    assert (again["already_there"], again["payments_added"]) == (len(GAMES[FOURTH]), 0)
    assert in_order(games(sk)) == in_order(GAMES[FOURTH])
    assert owed(sk) == OWED


def test_a_zip_adds_nothing_to_the_folder_that_sent_it(sk, folder):
    answer = sk("bring --json", SENT).json
    assert (answer["added"], answer["updated"], answer["set_aside"]) == ([], [], [])
    assert (len(games(sk)), owed(sk)) == (len(GAMES[FOURTH]), OWED)


def test_an_old_zip_takes_back_no_later_change(sk, folder):
    totals = totals_after(sk, "round North=5 West=10", folder / CORRECTED)
    sk("delete", FINISHED)
    assert sk("bring --json", SENT).json["set_aside"] == []
    now = games(sk)
    assert (now[CORRECTED], len(now)) == (totals, len(GAMES[FOURTH]) - 1)


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_that_was_set_aside_is_offered_as_a_choice(sk, folder, version):
    assert games(sk) == GAMES[FOURTH]
    warnings = sk("stats --json").json["warnings"]
    (message,) = (each["message"] for each in warnings if each["code"] == "changed-in-two-places")
    sk(re.search(rf"For version {version}, use scorekeep (keep \S+\.t\w+)", message)[1])
    sk("bring phone.zip")
    chosen = {1: GAMES[FOURTH][DISPUTED], 2: {"West": 75, "North": 65}}[version]
    assert (games(sk)[DISPUTED], "two places" in sk("stats").text) == (chosen, False)


def test_a_game_that_was_set_aside_can_be_preferred(sk, folder):
    shutil.copy(folder / "not-counted" / f"{DISPUTED}.txt", folder / f"{DISPUTED}.toml")
    assert sk("bring phone.zip --json").json["already_there"] == 1
    assert games(sk) == GAMES[FOURTH] | {DISPUTED: {"West": 60 + 15, "North": 40 + 25}}
