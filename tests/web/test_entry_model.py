"""Several phones, two servers and a terminal on one game, over a bad network.

Rule 1: what is saved is what the saving phone saw.
Rule 2: an entry that was shown as in is never lost, and never counted twice.

A server may refuse a request that was made on an old view. Whatever it accepts is checked against
the rules and done to the model too, and after each step everything shown has to match the model.
"""

import itertools
import json
import os
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from scorekeep.game_file import GameFile
from scorekeep.storage.folder import make_current
from scorekeep.web.app import App
from scorekeep.web.exchange import Request
from scorekeep.web.following import Following
from scorekeep.web.one_table import OneTableDesk
from tests.web.entry_model import SEATS, Round, Table, scores_from

# Editing a ledger raises the limit for good, on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:The recursion limit will not be reset")

NAMES = ["North", "East", "South", "West"]  # one is always free, for a renaming


class Killed(BaseException):
    pass


@contextmanager
def killed_after(writes):
    """Every later write fails too, since a dead process tidies nothing up."""
    real_replace, count = os.replace, itertools.count()

    def replace(old, new):
        if writes is not None and next(count) >= writes:
            raise Killed
        real_replace(old, new)

    with patch("os.replace", replace):
        yield


@dataclass(frozen=True)
class Trip:
    """What becomes of a request. One that does not arrive now may arrive later, or never."""

    server: int = 0
    arrives: bool = True
    is_answered: bool = True
    killed_after: int | None = None  # writes


servers = st.sampled_from([0, 1])
trips = st.one_of(
    st.builds(Trip, servers),
    st.builds(Trip, servers, st.booleans(), st.just(False)),
    st.builds(Trip, servers, killed_after=st.integers(0, 5)),
)
phones = st.sampled_from(range(3))
seats = st.sampled_from(SEATS)
places = st.integers(0, 20)  # in a list, counted round and round


@dataclass
class Screen:
    """A view, and what it stood for in the model."""

    game: dict
    round: Round
    entries: dict
    scores: list


@dataclass
class Phone:
    screen: Screen
    unanswered: list = field(default_factory=list)

    def entries_on_their_way(self, seat):
        entries = (sent for sent in self.unanswered if sent.action == "enter")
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
    is_settled: bool = False  # it was carried out or overtaken, and must do nothing more


def new_app():
    return App({"/e": OneTableDesk(Following())})


def view_from(app):
    return json.loads(app.handle(Request("GET", "/e/view")).body)["game"]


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
        self.file = GameFile.create(None, "militaire", NAMES[:3], rules={"target": 10**9})
        make_current(self.file.path)
        self.table = Table(NAMES[:3])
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

    # Common runs of steps, which luck alone would seldom put together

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
        self.table.add(scores, was_typed=True)

    @precondition(lambda self: self.table.saved)
    @rule(place=places, seat=seats)
    def type_edit(self, place, seat):
        at, points = place % len(self.table.saved), next(self.new_points)
        self.file.edit(at + 1, points={self.table.names[seat]: points})
        self.table.edit(at, seat, points)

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

    # What a server's acceptance means. A killed one has done all of a change, or none.

    def accepted_enter(self, sent):
        table = self.table
        assert sent.screen.round is table.open, "an entry went into another round"
        known = [sent.screen.entries.get(sent.seat), *(own.body["points"] for own in sent.follows)]
        replaced = table.open.entries.get(sent.seat)
        assert replaced in [None, *known], "an entry was lost to a phone that had not seen it"
        table.open.enter(sent.seat, sent.body["points"])
        for earlier in self.sent:
            if earlier.body["id"] in sent.body["replaces"]:
                earlier.is_settled = True

    def accepted_save(self, sent):
        self.check_and_save(sent)
        self.table.forget_past_entries()

    def check_and_save(self, sent):
        assert sent.screen.round is self.table.open, "another round was saved"
        assert sent.entries_seen == self.table.open.entries, "the phone saw other entries"
        self.table.add(scores_from(sent.entries_seen), was_typed=False)

    def accepted_undo(self, sent):
        table, screen = self.table, sent.screen
        assert (screen.entries, screen.scores) == (table.open.entries, table.scores)
        label = screen.game["undo"]["label"]
        if label.endswith("'s entry"):
            table.open.undo_entry()
            return
        assert label.startswith(table.last_change)
        if table.last_change == "adding":
            table.put_last_round_back_on_the_phones()
        table.undo()

    def interrupted(self, sent, writes):
        if self.sheet() != (self.table.names, self.table.scores):
            {"save": self.check_and_save, "undo": self.accepted_undo}[sent.action](sent)
        elif sent.action == "undo" and writes and "adding" in sent.screen.game["undo"]["label"]:
            # The one change in two halves: the entries come back before their round goes.
            self.table.put_last_round_back_on_the_phones()

    # What is always so

    @invariant()
    def all_is_as_expected(self):
        assert self.sheet() == (self.table.names, self.table.scores)
        game, from_the_other_server = map(view_from, self.apps)
        assert game == from_the_other_server
        self.check_what_is_shown(game)
        self.check_that_other_entries_are_spoken_of(" ".join(game["notices"]))

    def check_what_is_shown(self, game):
        assert [seat["name"] for seat in game["round"]["seats"]] == self.table.names
        assert game["round"]["number"] == len(self.table.saved) + 1
        assert entries_in(game) == self.table.open.entries
        totals = [sum(scores[seat] for scores in self.table.scores) for seat in SEATS]
        assert [each["total"] for each in game["totals"]] == totals

    def check_that_other_entries_are_spoken_of(self, notices):
        table = self.table
        assert notices.count("are kept until") == sum(bool(r.entries) for r in table.coming[1:])
        left_over = [round_ for round_ in table.played if round_.entries]
        typed_over = [round_ for round_ in left_over if round_.was_typed]
        # After a kill, entries count as used only while their round is on the sheet unchanged.
        used = [r for r in left_over if r in table.saved and r.scores == scores_from(r.entries)]
        assert len(typed_over) <= notices.count("were not used") <= len(left_over) - len(used)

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

    def carry(self, sent, trip):
        if not trip.arrives:
            return
        app = self.apps[trip.server]
        is_up_to_date = sent.screen.game == view_from(app)
        if sent.action == "save" and sent.follows:
            is_up_to_date = False  # it counts on entries that may never have arrived
        request = Request("POST", f"/e/{sent.action}", body=json.dumps(sent.body).encode())
        try:
            with killed_after(trip.killed_after):
                reply = app.handle(request)
        except Killed:
            self.apps[trip.server] = new_app()
            self.interrupted(sent, trip.killed_after)
            return
        assert reply.status in ([200] if is_up_to_date or sent.is_settled else [200, 409])
        if reply.status == 200 and not sent.is_settled:
            getattr(self, f"accepted_{sent.action}")(sent)
            sent.is_settled = True
        if trip.is_answered and sent in sent.phone.unanswered:
            done = [sent, *sent.follows]
            sent.phone.unanswered = [each for each in sent.phone.unanswered if each not in done]
            sent.phone.screen = self.screen_of(json.loads(reply.body)["view"]["game"])

    def screen_of(self, game):
        return Screen(game, self.table.open, entries_in(game), self.table.scores)

    def sheet(self):
        """The ledger's names, and each round's scores."""
        standings = GameFile(self.file.path).standings()
        names = list(standings.ledger.players)
        rounds = [round_.scores for round_ in standings.all_rounds]
        return names, [{seat: scores[names[seat]] for seat in SEATS} for scores in rounds]


TestEvening = Evening.TestCase
# Shrinking takes minutes. Turn it on when a failure is too long to read.
TestEvening.settings = settings(max_examples=25, stateful_step_count=40, phases=[Phase.generate])
