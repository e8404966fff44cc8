"""Run every measurement, or those named.

They are startup, years, records, archive, best, scale, long, typing, season, phones and pocket.
"""

import datetime
import itertools
import os
import platform
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

import scorekeep
from benchmarks.made_up import Dealer, write_journals
from benchmarks.phones import delays, taps
from benchmarks.played import keys, played_rounds
from benchmarks.pocket import find_chromium, openings
from benchmarks.timing import command, fastest, first_page, on_a_terminal, peak_megabytes
from scorekeep.cli.play.form import Field, RoundForm
from scorekeep.cli.play.questions import question
from scorekeep.entry.open_round import OpenRound
from scorekeep.games import GAMES
from scorekeep.model.cards import written
from scorekeep.notation.house_rules import find_game
from scorekeep.referee.ledger import new_ledger
from scorekeep.storage.writer import ledger_text

WEEK = datetime.timedelta(7)
BIN = Path(sys.executable).parent
SCOREKEEP = BIN / "scorekeep"
CARDS = ("North: KKKK, 777, QS Q Q, 55555", "South: 999, A A 2 / JD 3 3 4 6 8 8 10 K")
EMPTY_PROGRAM = "import typer\napp = typer.Typer()\n@app.command()\ndef main(): pass\napp()\n"


class Result(NamedTuple):
    work: str
    seconds: float | None
    against: str = ""
    its_seconds: float | None = None
    goal: float | None = None

    def row(self) -> list[str]:
        if self.seconds is None:
            return [self.work, "", "", "", "", ""]
        if self.its_seconds is None:
            return [self.work, _time(self.seconds), "", "", "", ""]
        ratio = self.seconds / self.its_seconds
        goal = f"{self.goal}×, {'met' if ratio <= self.goal else 'MISSED'}" if self.goal else ""
        return [
            self.work,
            _time(self.seconds),
            self.against,
            _time(self.its_seconds),
            f"{ratio:.2f}×",
            goal,
        ]


def startup(folder: Path) -> Iterator[Result]:
    (folder / "empty.py").write_text(EMPTY_PROGRAM)
    command(SCOREKEEP, "new", "mille", "North", "South", "--rule", "target=5000")()
    for _ in range(8):
        command(SCOREKEEP, "round", *CARDS)()
    empty, check, standings, round_, _, play = fastest(
        61,
        command(sys.executable, folder / "empty.py"),
        command(SCOREKEEP, "check", "mille", "KKK, 772"),
        command(SCOREKEEP, "standings"),
        command(SCOREKEEP, "round", *CARDS),
        command(SCOREKEEP, "undo"),
        on_a_terminal(SCOREKEEP, "play", until=b"melds:"),
    )
    yield Result("`check`, with a game under way", check, "an empty Typer program", empty, 1.6)
    yield Result("`standings` of 8 rounds", standings, "the same", empty, 2.3)
    yield Result("`round`", round_, "the same", empty, 2.0)
    yield Result("`play`, to its first question", play, "the same", empty, 3.5)


def years(folder: Path) -> Iterator[Result]:
    fresh, old = folder / "fresh", folder / "years"
    old.mkdir()
    game = Dealer(5).game(find_game("mille"), 8)
    for number in range(2_000):
        text = ledger_text(
            replace(game, date=datetime.date(2020, 1, 1) + datetime.timedelta(number))
        )
        (path := old / f"{number}.toml").write_text(text, "utf-8")
        os.utime(path, (0, time.time() - (5 + number // 4) * WEEK.total_seconds()))
    for home in (fresh, old):
        command(SCOREKEEP, "new", "mille", "North", "South", home=home)()
    play_one, play_many, board_one, board_many = fastest(
        21,
        *(on_a_terminal(SCOREKEEP, "play", until=b"melds:", home=home) for home in (fresh, old)),
        *(first_page(SCOREKEEP, home=home) for home in (fresh, old)),
    )
    yield Result(
        "`play` to its first question, with 2,000 old games", play_many, "with none", play_one, 1.3
    )
    yield Result(
        "`serve` to its first page, with 2,000 old games", board_many, "with none", board_one, 1.3
    )


def records(folder: Path) -> Iterator[Result]:
    dealer, game = Dealer(6), find_game("mille", [("stakes", "1-3")])
    homes = {count: folder / f"{count}-games" for count in (3, 300, 3_000)}
    for home in homes.values():
        home.mkdir()
    for number in range(3_000):
        day = datetime.date(2012, 1, 5) + number // 4 * WEEK
        text = ledger_text(replace(dealer.game(game, 30), date=day))
        for count, home in homes.items():
            if number < count:
                (home / f"{number}.toml").write_text(text, "utf-8")
    for name in ("paid", "games", "night", "stats"):
        works = [command(SCOREKEEP, name, home=homes[count]) for count in (3, 3_000)]
        few, many = fastest(9, *works)
        yield Result(f"a second `{name}`, with 3,000 games", many, "with three", few, 4)

    def bring(count: int) -> Callable[[], object]:
        empty = (folder / f"{count}-brought-{number}" for number in itertools.count())
        return lambda: command(SCOREKEEP, "bring", homes[count], home=next(empty))()

    few, many = fastest(3, bring(300), bring(3_000))
    yield Result("`bring` of a folder of 3,000 games", many, "of 300", few, 11)


def archive(folder: Path) -> Iterator[Result]:
    ledgers = Dealer(1).write_archive(folder / "archive", 10_000)
    beans, journal = folder / "books.beancount", folder / "books.journal"
    write_journals(beans, journal, 10_000)
    peers = [command(BIN / "bean-check", "--no-cache", beans)]
    if hledger := shutil.which("hledger"):
        peers.append(command(hledger, "-f", journal, "bal"))
    verify, bean_check, *others = fastest(
        15, command(SCOREKEEP, "verify", folder / "archive"), *peers
    )
    work = f"`verify` of 10,000 rounds in {ledgers:,} ledgers"
    yield Result(work, verify, "`bean-check --no-cache`, 10,000 transactions", bean_check, 1.0)
    for seconds in others:
        yield Result("the same", verify, "`hledger bal`, 10,000 transactions", seconds)


def best(_: Path) -> Iterator[Result]:
    from rlcard.games.base import Card
    from rlcard.games.gin_rummy.utils.melding import get_meld_clusters

    dice = random.Random(1)
    pack = find_game("militaire").deck.cards[:52]  # RLCard's gin rummy has no joker
    hands = [dice.sample(pack, 7) for _ in range(5_000)]
    texts = [written(hand) for hand in hands]
    theirs = [[Card(card.suit, "_A23456789TJQK"[card.rank]) for card in hand] for hand in hands]
    whole_deck = written(find_game("mille").deck.cards)
    ours, rlcard, largest = fastest(
        7,
        lambda: sum(1 for text in texts if scorekeep.best_layout("militaire", text)),
        lambda: sum(1 for hand in theirs if get_meld_clusters(hand)),
        lambda: scorekeep.best_layout("mille", whole_deck),
    )
    work, peer = "`best_layout` of a random seven-card hand", "RLCard's `get_meld_clusters`"
    yield Result(work, ours / len(hands), peer, rlcard / len(hands), 1.7)
    yield Result("`best_layout` of all 104 cards of Mille", largest)


def scale(folder: Path) -> Iterator[Result]:
    small, large = folder / "small", folder / "large"
    Dealer(2).write_archive(small, 10_000)
    Dealer(3).write_archive(large, 100_000)
    for name in ("verify", "stats"):
        few, many = fastest(3, command(SCOREKEEP, name, small), command(SCOREKEEP, name, large))
        peak = peak_megabytes(SCOREKEEP, name, large)
        verdict = "under" if peak < 150 else "OVER"
        work = f"`{name}` of 100,000 rounds, in {peak:.0f} MB ({verdict} 150)"
        yield Result(work, many, "the same on 10,000", few, 11)


def long(folder: Path) -> Iterator[Result]:
    ledger = Dealer(4).game(find_game("mille", [("target", 10**9)]), 10_000, to_the_end=False)
    path = folder / "long.toml"
    path.write_text(ledger_text(ledger), "utf-8")
    points = [f"{name}=10" for name in ledger.players]
    read, added = fastest(
        3, command(SCOREKEEP, "standings", path), command(SCOREKEEP, "round", *points, "-f", path)
    )
    yield Result("`standings` of one ledger of 10,000 rounds", read)
    yield Result("`round` added to it", added)


def typing(_: Path) -> Iterator[Result]:
    for game in map(find_game, GAMES):
        ledger, pressed, cards = new_ledger(game, "NES"[: game.seats[-1]]), 0, 0
        for entries in played_rounds(game, 500):
            form = RoundForm(OpenRound.next_in(ledger), has_person=True)
            while field := form.next_field():
                melds, hand = keys(entries[ledger.players.index(field.player)])
                text = {"melds": melds, "hand": hand, "reading": "1"}[field.part]
                form.answer(field, text)
                pressed += len(text) + 1
            cards += sum(len(entry.cards) for entry in entries)
        figures = f"{pressed / 500:.1f} keys a round, {pressed / cards:.2f} a card"
        yield Result(f"a round of {game.title} in `play`: {figures}", None)

    form = RoundForm(OpenRound.next_in(new_ledger(find_game("mille"), "NS")))
    preview = question(form, Field("N", "melds")).preview
    fifty = "2".join(rank * 5 for rank in "a3456789") + "kkk"
    (seconds,) = fastest(7, lambda: preview(fifty))
    yield Result("the live line for 50 cards, with seven wild 2s and no commas", seconds)


def season(folder: Path) -> Iterator[Result]:
    dice, names = random.Random(1), [f"Member {letter}" for letter in "ABCDEFGHIJKLMNOP"]
    lines = [",".join(["Date", *names])]
    for number in range(2_000):
        playing, day = dice.sample(names, 4), datetime.date(2016, 1, 7) + number // 4 * WEEK
        totals = (str(dice.randrange(600)) if name in playing else "" for name in names)
        lines.append(",".join([str(day), *totals]))
    (sheet := folder / "season.csv").write_text("\n".join(lines))
    homes = [folder / f"season-{number}" for number in range(3)]
    unused = iter(homes)
    import_, verify = fastest(
        len(homes),
        lambda: command(SCOREKEEP, "import", "militaire", sheet, "--season", home=next(unused))(),
        command(SCOREKEEP, "verify", homes[0]),
    )
    yield Result("`import --season` of 2,000 games", import_, "`verify` of them", verify, 10)


def phones(_: Path) -> Iterator[Result]:
    mille, militaire = find_game("mille"), find_game("militaire")
    entries = [entry for round_ in played_rounds(mille, 500) for entry in round_]
    saves = 500  # a tap on Save round
    a_card = (sum(taps(mille, e) for e in entries) + saves) / sum(len(e.cards) for e in entries)
    yield Result(f"Mille on phones: {a_card:.2f} taps a card (goal: 0.75 at most)", None)
    rounds = played_rounds(militaire, 500, seats=5)
    busiest = (sum(max(taps(militaire, e) for e in round_) for round_ in rounds) + saves) / 500
    yield Result(f"Militaire for five: {busiest:.1f} taps on the busiest phone (goal: 14)", None)
    slow = statistics.quantiles(delays(SCOREKEEP, phones=30, entries=60), n=20)[-1]
    yield Result("95% of entries reach 30 other phones within (goal: 200 ms)", slow)


def pocket(folder: Path) -> Iterator[Result]:
    if not (chromium := find_chromium()) or not shutil.which("npm"):
        yield Result("the pocket edition was not measured: it needs Chromium and Node", None)
        return
    game = Dealer(7).game(find_game("mille", [("target", 5000)]), 8, to_the_end=False)
    (ledger := folder / "pocket.toml").write_text(ledger_text(game), "utf-8")
    score, ready, bare, size = openings(chromium, folder, ledger, times=5)
    work = "the pocket edition, to Python's first view of 8 rounds"
    yield Result(work, ready, "a bare Pyodide's start", bare, 1.3)
    yield Result("the same, to the last score (goal: 1 s)", score)
    yield Result(f"its files: {size / 1e6:.1f} MB compressed (goal: 8 at most)", None)


def _time(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def main() -> None:
    every = (startup, years, records, archive, best, scale, long, typing, season, phones, pocket)
    parts = {part.__name__: part for part in every}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SCOREKEEP_HOME"] = str(Path(folder) / "games")
        os.environ.pop("SCOREKEEP_FILE", None)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled
        for name in sys.argv[1:] or parts:
            print(f"Measuring {name} ...", file=sys.stderr)
            rows += [result.row() for result in parts[name](Path(folder))]
    print(tabulate(rows, ["Work", "Time", "Against", "Its time", "Ratio", "Goal"], "github"))
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"\nPython {platform.python_version()}, {machine}")


main()
