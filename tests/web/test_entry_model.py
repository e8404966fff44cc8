"""Several phones, two servers and a terminal through an evening's games, over a bad network.

Rule 1: what is saved is what the saving phone saw.
Rule 2: an entry that was shown as in is never lost, and never counted twice.
Rule 3: a request changes only the game and the round that its phone was showing.
Rule 4: a server that is killed has done all of a request, or none of it.

A server may refuse a request that was made on an old view. Whatever it accepts is checked against
the rules and done to the model too, and after each step everything shown has to match the model.
"""

import itertools
import json
import os
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from scorekeep.records.finding import make_current
from scorekeep.records.game_file import GameFile
from scorekeep.web.sites.app import App
from scorekeep.web.sites.exchange import Request
from scorekeep.web.sites.following import Following
from scorekeep.web.sites.one_table import OneTableSite
from tests.kills import killed_at
from tests.web.entry_model import SEATS, Round, Table, scores_from
from tests.web.games_folder import current, folder, id_of, saved_games

# Editing a ledger raises the limit for good, on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:The recursion limit will not be reset")

NAMES = ["North", "East", "South", "West"]  # one is always free, for a renaming
TARGET = str(10**9)


@dataclass(frozen=True)
class Trip:
    """What becomes of a request. One that does not arrive now may arrive later, or never."""

    server: int = 0
    arrives: bool = True
    is_answered: bool = True
    killed_at: int | None = None  # a step on the disk


servers = st.sampled_from([0, 1])
trips = st.one_of(
    st.builds(Trip, servers),
    st.builds(Trip, servers, st.booleans(), st.just(False)),
    st.builds(Trip, servers, killed_at=st.integers(1, 12)),
)
phones = st.sampled_from(range(3))
seats = st.sampled_from(SEATS)
places = st.integers(0, 20)  # in a list, counted round and round


@dataclass
class Screen:
    """A view, and what it stood for in the model."""

    game: dict
    table: Table
    round: Round
    entries: dict
    scores: list


@dataclass
class SavedScreen:
    """The same for a saved round."""

    view: dict
    round: Round
    version: tuple
    entries: dict


@dataclass
class Phone:
    screen: Screen
    unanswered: list = field(default_factory=list)

    def entries_on_their_way(self, seat):
        entries = (sent for sent in self.unanswered if sent.action == "enter" and not sent.saved)
        return [each for each in entries if (each.screen.round, each.seat) == (self.round, seat)]

    @property
    def round(self):
        return self.screen.round


@dataclass(eq=False)
class Sent:
    phone: Phone
    screen: Screen
    action: str
    body: dict
    seat: int | None = None
    follows: list = field(default_factory=list)  # this phone's unanswered entries that it names
    entries_seen: dict = field(default_factory=dict)
    saved: SavedScreen | None = None  # if it is a correction
    is_settled: bool = False  # it was carried out or overtaken, and must do nothing more


def new_app():
    return App({"/e": OneTableSite(Following(folder()))})


def files():
    """The ledgers and the phones' notes, once any killed change is finished or cleared away."""
    games = folder()
    games.settle()
    notes = (games.path / ".scorekeep" / "memory").rglob("*.json")
    return {path: path.read_bytes() for path in [*saved_games(), *notes]}


def view_from(app):
    return screen_from(app)["game"]


def saved_view_from(app, round_id):
    return screen_from(app, screen="saved", round=round_id)["saved"]


def screen_from(app, **query):
    return json.loads(app.handle(Request("GET", "/e/view", query=query)).body)


def entries_in(game):
    shown = enumerate(game["round"]["seats"])
    return {at: seat["taps"]["points"] or 0 for at, seat in shown if seat["versions"]}


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        home = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.stack.enter_context(patch.dict(os.environ, SCOREKEEP_HOME=home))
        self.stack.enter_context(patch("os.fsync"))  # it is slow, and only a power cut needs it
        self.file = GameFile.create(None, "militaire", NAMES[:3], rules={"target": TARGET})
        make_current(folder(), self.file.path)
        self.table = Table(NAMES[:3])
        self.tables = {self.file.path: self.table}
        self.apps = [new_app(), new_app()]
        self.phones = [Phone(self.screen_of(view_from(self.apps[0]))) for _ in range(3)]
        self.sent = []
        self.new_points = itertools.count(5, 5)

    def teardown(self):
        self.stack.close()

    # On the phones

    @rule(phone=phones, looks=st.booleans(), seat=seats, trip=trips)
    def enter(self, phone, looks, seat, trip):
        phone = self.picked_up(phone, looks)
        shown, follows = phone.screen.game["round"]["seats"][seat], phone.entries_on_their_way(seat)
        replaces = [*shown["versions"], *(each.body["id"] for each in follows)]
        points = next(self.new_points)
        sent = self.request(phone, "enter", player=shown["id"], points=points, replaces=replaces)
        sent.seat = seat
        sent.follows = follows
        self.carry(sent, trip)

    @rule(phone=phones, looks=st.booleans(), trip=trips)
    def save(self, phone, looks, trip):
        phone = self.picked_up(phone, looks)
        entries, seen, follows = dict(phone.screen.entries), {}, []
        for seat, shown in enumerate(phone.screen.game["round"]["seats"]):
            seen[shown["id"]] = shown["versions"][0] if shown["versions"] else ""
            for own in phone.entries_on_their_way(seat):
                seen[shown["id"]] = own.body["id"]
                entries[seat] = own.body["points"]
                follows.append(own)
        if any(entries.values()):  # or else the table is asked whether the stock ran out
            nothing = [player for player, version in seen.items() if not version]
            sent = self.request(phone, "save", seen=seen, nothing=nothing)
            sent.entries_seen = entries
            sent.follows = follows
            self.carry(sent, trip)

    @rule(phone=phones, looks=st.booleans(), trip=trips)
    def undo(self, phone, looks, trip):
        phone = self.picked_up(phone, looks)
        if undo := phone.screen.game["undo"]:
            self.carry(self.request(phone, "undo", undo=undo["token"]), trip)

    @precondition(lambda self: self.sent)
    @rule(late=st.lists(places, min_size=1, max_size=4), trip=trips)
    def arrive_late_or_again(self, late, trip):
        for place in late:
            self.carry(self.sent[-1 - place % len(self.sent)], trip)

    @precondition(lambda self: self.table.saved)
    @rule(phone=phones, place=places, seat=seats, trip=trips)
    def change_an_entry(self, phone, place, seat, trip):
        saved = self.opened(place)
        shown, points = saved.view["round"]["seats"][seat], next(self.new_points)
        values = {"player": shown["id"], "points": points, "replaces": shown["versions"]}
        self.correct(phone, saved, "enter", trip, seat, **values)

    @precondition(lambda self: self.table.saved)
    @rule(phone=phones, place=places, action=st.sampled_from(["save", "drop"]), trip=trips)
    def save_or_drop_changes(self, phone, place, action, trip):
        saved = self.opened(place)
        seen = {seat["id"]: seat["versions"][0] for seat in saved.view["round"]["seats"]}
        self.correct(phone, saved, action, trip, seen=seen)

    @precondition(lambda self: self.table.saved)
    @rule(phone=phones, place=places, seat=seats, trip=trips)
    def swap(self, phone, place, seat, trip):
        saved = self.opened(place)
        pair = [seat - 1, seat]
        if saved.version[seat - 1] != saved.version[seat]:
            players = [saved.view["round"]["seats"][each]["id"] for each in pair]
            self.correct(phone, saved, "swap", trip, seat, players=players)

    @precondition(lambda self: self.table.saved)
    @rule(phone=phones, place=places, trip=trips)
    def remove(self, phone, place, trip):
        self.correct(phone, self.opened(place), "remove", trip)

    @precondition(lambda self: self.table.saved)
    @rule(phone=phones, place=places, seat=seats, trip=trips)
    def adjust(self, phone, place, seat, trip):
        saved, points = self.opened(place), str(next(self.new_points))
        player = saved.view["round"]["seats"][seat]["id"]
        self.correct(phone, saved, "adjust", trip, seat, player=player, points=points)

    @precondition(lambda self: len(self.tables) < 3)
    @rule(phone=phones, looks=st.booleans(), trip=trips)
    def new_game(self, phone, looks, trip):
        values = {"kind": "militaire", "players": NAMES[:3], "dealer": "", "moreRules": ""}
        sent = self.request(self.picked_up(phone, looks), "new", rules={"target": TARGET}, **values)
        self.carry(sent, trip)

    @precondition(lambda self: len(self.tables) > 1)
    @rule(phone=phones, looks=st.booleans(), place=places, trip=trips)
    def resume(self, phone, looks, place, trip):
        others = [id_of(path) for path, table in self.tables.items() if table is not self.table]
        offered = screen_from(self.apps[0], screen="games")["games"]["others"]
        assert sorted(each["key"] for each in offered) == sorted(others)
        key = others[place % len(others)]
        self.carry(self.request(self.picked_up(phone, looks), "resume", key=key), trip)

    # Common runs of steps, which luck alone would seldom put together

    @precondition(lambda self: self.table.saved)
    @rule(phone=phones, place=places, seat=seats, trip=trips)
    def correct_and_save(self, phone, place, seat, trip):
        self.change_an_entry(phone, place, seat, Trip())
        self.save_or_drop_changes(phone, place, "save", trip)

    @precondition(lambda self: self.table.saved)
    @rule(place=places, seat=seats, action=st.sampled_from(["save", "drop"]))
    def correct_while_another_phone_finishes(self, place, seat, action):
        self.save_or_drop_changes(0, place, action, Trip(arrives=False))
        self.change_an_entry(1, place, seat, Trip())
        self.carry(self.sent[-2], Trip())

    @precondition(lambda self: self.table.saved)
    @rule(phone=phones, place=places, seat=seats)
    def correct_while_an_edit_is_typed(self, phone, place, seat):
        self.change_an_entry(phone, place, seat, Trip(arrives=False))
        self.type_edit(place, seat)
        self.carry(self.sent[-1], Trip())

    @precondition(lambda self: len(self.tables) < 3)
    @rule(phone=phones, first=trips, second=trips)
    def start_a_game_and_take_it_back(self, phone, first, second):
        games_before = len(self.tables)
        self.new_game(phone, True, first)
        start = self.sent[-1]
        self.carry(start, Trip())
        assert len(self.tables) == games_before + 1, "asking again started a second game"
        assert view_from(self.apps[0])["undo"]["label"] == "the new game"
        self.undo(phone, True, second)
        self.carry(start, Trip())

    @rule(phone=phones, seat=seats, trip=trips)
    def enter_and_save(self, phone, seat, trip):
        self.enter(phone, True, seat, Trip())
        self.save(phone, True, trip)

    @rule(phone=phones, seat=seats, first=trips, second=trips)
    def enter_and_think_again(self, phone, seat, first, second):
        self.enter(phone, True, seat, first)
        self.enter(phone, False, seat, second)

    @rule(phone=phones, trip=trips)
    def undo_back_to_the_ledger(self, phone, trip):
        for _ in self.table.open.steps[1:]:
            self.undo(phone, True, Trip())
        self.undo(phone, True, trip)

    # In the terminal

    @rule()
    def type_round(self):
        scores = {seat: next(self.new_points) for seat in SEATS}
        self.file.record(points={self.table.names[seat]: scores[seat] for seat in SEATS})
        self.table.add(scores)

    @precondition(lambda self: self.table.saved)
    @rule(place=places, seat=seats)
    def type_edit(self, place, seat):
        at, points = place % len(self.table.saved), next(self.new_points)
        self.file.edit(at + 1, points={self.table.names[seat]: points})
        self.table.edit(at, {seat: points})

    @precondition(lambda self: self.table.saved)
    @rule(place=places)
    def type_remove(self, place):
        at = place % len(self.table.saved)
        self.file.remove(at + 1)
        self.table.remove(at)

    @rule(seat=seats)
    def type_rename(self, seat):
        (free,) = set(NAMES) - set(self.table.names)
        self.file.rename(self.table.names[seat], free)
        self.table.rename(seat, free)

    @precondition(lambda self: self.table.history)
    @rule()
    def type_undo(self):
        self.file.undo()
        self.table.undo()

    # What a server's acceptance means

    def accepted_enter(self, sent):
        table = self.table
        assert sent.screen.round is table.open, "an entry went into another round"
        known = [sent.screen.entries.get(sent.seat), *(own.body["points"] for own in sent.follows)]
        replaced = table.open.entries.get(sent.seat)
        assert replaced in [None, *known], "an entry was lost to a phone that had not seen it"
        table.open.enter(sent.seat, sent.body["points"])
        self.settle_what_is_replaced_by(sent)

    def settle_what_is_replaced_by(self, sent):
        for earlier in self.sent:
            if earlier.body["id"] in sent.body["replaces"]:
                earlier.is_settled = True

    def accepted_save(self, sent):
        assert sent.screen.round is self.table.open, "another round was saved"
        assert sent.entries_seen == self.table.open.entries, "the phone saw other entries"
        self.table.add(scores_from(sent.entries_seen))
        self.table.forget_past_entries()
        self.table.forget_lost_corrections()
        self.table.follows = None

    def accepted_undo(self, sent):
        table, screen = self.table, sent.screen
        assert (screen.entries, screen.scores) == (table.open.entries, table.scores)
        assert screen.table is table, "Undo was for another game"
        label = screen.game["undo"]["label"]
        if label == "the new game":
            assert not (table.history or table.open.entries), "a game was lost with its start"
            assert table.follows, "Undo opened a game that this one did not follow"
            del self.tables[self.file.path]
            self.go_to(table.follows)
            return
        if label.endswith("'s entry"):
            table.open.undo_entry()
            return
        assert label.startswith(table.last_change)
        if table.last_change == "adding":
            table.put_last_round_back_on_the_phones()
        table.undo()

    def accepted_correction(self, sent):
        table, saved, round_ = self.table, sent.saved, sent.saved.round
        assert round_ in table.saved, "another round was corrected"
        assert round_.version == saved.version, "the round had changed since the phone saw it"
        at, has_changes = table.saved.index(round_), round_.corrected != round_.scores
        if sent.action in ("save", "drop"):
            assert round_.corrected == saved.entries, "the phone saw other entries"
        match sent.action:
            case "enter":
                known = [saved.entries[sent.seat], round_.scores[sent.seat]]
                assert round_.corrected[sent.seat] in known, "a change was lost unseen"
                round_.correct(sent.seat, sent.body["points"])
                self.settle_what_is_replaced_by(sent)
            case "save" if has_changes:
                table.forget_lost_corrections()
                table.edit(at, round_.corrected)
            case "swap":
                assert not has_changes, "a swap lost changes that were not saved"
                table.swap(at, SEATS[sent.seat - 1], sent.seat)
            case "remove":
                table.remove(at)
            case "adjust":
                table.adjust(at, sent.seat, int(sent.body["points"]))
        if sent.action not in ("enter", "adjust"):
            round_.drop_changes(saved.version)

    def accepted_new(self, sent):
        assert sent.screen.table is self.table, "the phone had not seen the game that it left"
        path, earlier = current(), self.file.path
        assert path not in self.tables, "the new game was not new"
        self.tables[path] = Table(NAMES[:3])
        self.go_to(path)
        self.table.follows = earlier

    def accepted_resume(self, sent):
        assert sent.screen.table is self.table, "the phone had not seen the game that it left"
        (path,) = (path for path in self.tables if id_of(path) == sent.body["key"])
        self.go_to(path)
        self.table.follows = None

    def go_to(self, path):
        self.file, self.table = GameFile(path), self.tables[path]

    # What is always so

    @invariant()
    def all_is_as_expected(self):
        assert (current(), set(saved_games())) == (self.file.path, set(self.tables))
        assert self.sheet() == (self.table.names, self.table.scores)
        game, from_the_other_server = map(view_from, self.apps)
        assert game == from_the_other_server
        self.check_what_is_shown(game)
        self.check_that_other_entries_are_spoken_of(" ".join(game["notices"]))
        self.check_corrections(game["notices"])

    def check_corrections(self, notices):
        waiting = lost = 0
        for at, round_ in enumerate(self.table.saved):
            if round_.corrections:
                self.opened(at)
            waiting += round_.corrected != round_.scores
            others = (c for version, c in round_.corrections.items() if version != round_.version)
            lost += sum(entries != round_.scores for entries in others)
        assert sum("not saved yet" in each for each in notices) == waiting
        assert sum("was changed elsewhere" in each for each in notices) == lost

    def check_what_is_shown(self, game):
        assert [seat["name"] for seat in game["round"]["seats"]] == self.table.names
        assert game["round"]["number"] == len(self.table.saved) + 1
        assert entries_in(game) == self.table.open.entries
        totals = [sum(scores[seat] for scores in self.table.scores) for seat in SEATS]
        assert [each["total"] for each in game["totals"]] == totals

    def check_that_other_entries_are_spoken_of(self, notices):
        table = self.table
        assert notices.count("are kept until") == sum(bool(r.entries) for r in table.coming[1:])
        typed_over = [round_ for round_ in table.played if round_.entries]
        assert notices.count("for it were not used") == len(typed_over)

    # The network

    def picked_up(self, number, looks):
        phone = self.phones[number]
        if looks:
            phone.screen = self.screen_of(view_from(self.apps[0]))
        return phone

    def request(self, phone, action, **values):
        game = phone.screen.game
        body = {"id": f"r{len(self.sent)}", "game": game["id"], "round": game["round"]["id"]}
        sent = Sent(phone, phone.screen, action, body | values)
        self.sent.append(sent)
        phone.unanswered.append(sent)
        return sent

    def opened(self, place):
        """A saved round, reached by way of Scores."""
        at = place % len(self.table.saved)
        round_id = screen_from(self.apps[0], screen="scores")["scores"]["rounds"][at]["id"]
        view, round_ = saved_view_from(self.apps[0], round_id), self.table.saved[at]
        assert entries_in(view) == round_.corrected
        return SavedScreen(view, round_, round_.version, round_.corrected)

    def correct(self, phone, saved, action, trip, seat=None, **values):
        phone = self.picked_up(phone, True)
        sent = self.request(phone, action, round=saved.view["round"]["id"], **values)
        sent.saved, sent.seat = saved, seat
        self.carry(sent, trip)

    def must_be_accepted(self, sent, app):
        if sent.is_settled:
            return True
        if sent.screen.game != view_from(app):
            return False
        if sent.saved:
            view = sent.saved.view
            is_blocked = sent.action == "swap" and view["hasChanges"]
            return view == saved_view_from(app, view["id"]) and not is_blocked
        if sent.action == "resume":
            return sent.body["key"] in map(id_of, self.tables)
        # A save may count on entries that never arrived.
        return not (sent.action == "save" and sent.follows)

    def carry(self, sent, trip):
        if not trip.arrives:
            return
        app = self.apps[trip.server]
        statuses = [200] if self.must_be_accepted(sent, app) else [200, 409]
        request = Request("POST", f"/e/{sent.action}", body=json.dumps(sent.body).encode())
        if trip.killed_at:
            before = files()
            killed_at(trip.killed_at, lambda: app.handle(request))
            self.apps[trip.server] = new_app()
            if files() != before:  # then all of it must have been done
                self.accepted(sent)
            return
        reply = app.handle(request)
        assert reply.status in statuses, reply.body
        if reply.status == 200:
            self.accepted(sent)
        if trip.is_answered and sent in sent.phone.unanswered:
            done = [sent, *sent.follows]
            sent.phone.unanswered = [each for each in sent.phone.unanswered if each not in done]
            sent.phone.screen = self.screen_of(json.loads(reply.body)["view"]["game"])

    def accepted(self, sent):
        if not sent.is_settled:
            getattr(self, f"accepted_{'correction' if sent.saved else sent.action}")(sent)
            sent.is_settled = True

    def screen_of(self, game):
        return Screen(game, self.table, self.table.open, entries_in(game), self.table.scores)

    def sheet(self):
        """The ledger's names, and each round's scores."""
        standings = GameFile(self.file.path).standings()
        names = list(standings.ledger.players)
        rounds = [round_.scores for round_ in standings.all_rounds]
        return names, [{seat: scores[names[seat]] for seat in SEATS} for scores in rounds]


TestEvening = Evening.TestCase
# Shrinking takes minutes. Turn it on when a failure is too long to read.
TestEvening.settings = settings(max_examples=25, stateful_step_count=40, phases=[Phase.generate])
