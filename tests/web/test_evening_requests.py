"""What a phone can ask for beyond the open round, and what each address refuses."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from scorekeep.entry import actions
from scorekeep.records.finding import make_current
from scorekeep.records.game_file import GameFile
from scorekeep.web.server.addresses import remember_address, usual_address
from scorekeep.web.sites.app import App
from scorekeep.web.sites.club import ClubSite
from scorekeep.web.sites.exchange import Request
from scorekeep.web.sites.following import Following
from scorekeep.web.sites.one_table import OneTableSite
from scorekeep.web.sites.room import Room
from tests.phones import Server, fetch
from tests.web.games_folder import current, folder, id_of, saved_games

TWO, THREE = ["North", "South"], ["North", "East", "South"]
CONTRACT = "4 5 6 7 S 9 9 9"  # 35 for the cards, 20 for the run of 4 and 30 for the set
NEW_GAME = {"kind": "mille", "players": TWO, "dealer": "", "rules": {}, "moreRules": ""}


class Page(Server):
    """An entry page, with no transport and no browser."""

    def __init__(self, site, **query):
        self.app, self.query = App({"/e": site}), query

    def view(self, **query):
        return json.loads(self.app.handle(Request("GET", "/e/view", query=self.query | query)).body)

    def reply_to(self, action, request):
        body = json.dumps(request).encode()
        return self.app.handle(Request("POST", f"/e/{action}", query=self.query, body=body))

    def post(self, action, request, status=200):
        reply = self.reply_to(action, request)
        assert reply.status == status, reply.body
        return json.loads(reply.body)

    def do(self, action, status=200, **values):
        game = self.view().get("game", {"id": "", "round": {"id": ""}})
        return self.post(action, self.request(game, **values), status)

    def refusal(self, action, **values):
        return self.do(action, 409, **values)["problems"][0]["code"]

    def start(self, status=200, **values):
        return self.do("new", status, **NEW_GAME | values)

    def undo(self):
        return self.do("undo", undo=self.game()["undo"]["token"])

    def saved(self, number):
        round_id = self.view(screen="scores")["scores"]["rounds"][number - 1]["id"]
        return self.view(screen="saved", round=round_id)["saved"]

    def correct(self, number, player, melds="", **values):
        saved = self.saved(number)
        replaces = [self.seen(saved)[player]]
        self.enter(player, melds, round=saved["round"]["id"], replaces=replaces, **values)
        saved = self.saved(number)
        self.do("save", round=saved["round"]["id"], seen=self.seen(saved))

    def totals(self):
        return [each["total"] for each in self.game()["totals"]]

    def ruling(self, melds, hand="", question="ruling"):
        return self.do(question, melds=melds.split(), hand=hand.split())


def at_home(path=None):
    return Page(OneTableSite(Following(folder(), path)))


@pytest.fixture
def page():
    return at_home()


@pytest.fixture
def club():
    with ThreadPoolExecutor(1) as looker:
        yield Page(ClubSite(Room(folder(), looker)), player="North")


def game(kind="militaire", players=THREE, *rounds, date=None, dealer=None, **rules):
    """It becomes the current game. Each round is every player's points."""
    file = GameFile.create(None, kind, players, rules=rules, dealer=dealer, date=date)
    for points in rounds:
        file.record(points=dict(zip(players, points, strict=True)))
    make_current(folder(), file.path)
    return file


def finished(**options):
    return game("militaire", THREE, (85, 0, 0), target=50, **options)


def ledgers():
    return {path: path.read_bytes() for path in saved_games()}


# Who can do what


def test_at_home_a_game_can_be_started_ended_and_gone_back_to(page):
    page.start()
    first = current()
    page.start(kind="militaire", players=THREE)
    page.do("end")
    assert GameFile(current()).standings().over
    (offered,) = page.view(screen="games")["games"]["others"]
    page.do("resume", key=offered["key"])
    assert (current(), page.game()["title"]) == (first, "Mille to 1200")


def test_another_finished_game_cannot_be_opened_or_changed(page):
    old = finished()
    as_it_was, round_id = page.game(), page.saved(1)["round"]["id"]
    now = game()
    before = ledgers()
    assert page.view(screen="games")["games"]["others"] == []
    assert page.refusal("resume", key=id_of(old.path)) == "not-allowed"
    values = {"undo": as_it_was["undo"]["token"], "note": "late", "name": "West"}
    for action in ("undo", "remove", "note", "join", "rematch", "end"):
        for round_ in (round_id, as_it_was["round"]["id"]):
            page.post(action, page.request(as_it_was, round=round_, **values), 409)
    assert (ledgers(), current()) == (before, now.path)


def test_undo_takes_back_a_new_game_only_until_it_has_a_round(page):
    old = finished()
    page.start()
    page.undo()
    assert (current(), saved_games()) == (old.path, [old.path])
    page.start(kind="militaire", players=THREE)
    new = current()
    page.enter("North", CONTRACT)
    page.do("save", seen=page.seen(), nothing=["East", "South"])
    while page.game()["undo"]:
        page.undo()
        assert current() == new


def test_undo_in_a_resumed_game_does_not_open_the_finished_game_before_it(page):
    finished()
    page.start()
    never_played = current()
    game("militaire", THREE, (15, 0, 0))
    page.do("resume", key=id_of(never_played))
    assert (current(), page.game()["undo"]) == (never_played, None)


def test_with_a_file_there_is_a_rematch_and_no_other_game():
    other, own = game(), finished()
    page = at_home(own.path)
    assert page.refusal("new", **NEW_GAME) == "not-allowed"
    assert page.refusal("resume", key=id_of(other.path)) == "not-allowed"
    assert page.view(screen="games")["games"]["others"] == []
    assert "newGame" not in page.view(screen="new")
    page.do("rematch")
    assert page.totals() == [0, 0, 0]
    page.undo()
    assert (page.totals(), len(saved_games())) == ([85, 0, 0], 2)


def test_with_a_file_undo_does_not_lead_to_the_game_before(page):
    finished()
    page.start()
    one_game, before = at_home(current()), ledgers()
    assert one_game.refusal("undo", undo=page.game()["undo"]["token"]) == "not-allowed"
    assert ledgers() == before


def test_a_club_table_can_be_corrected_and_has_neither_games_nor_payments(club):
    game("militaire", THREE, (15, 0, 0))
    for action in ("new", "resume", "end", "rematch", "paid", "unpaid"):
        assert club.refusal(action, **NEW_GAME) == "not-allowed"
    assert (
        list(club.view(screen="games"))
        == list(club.view(screen="new"))
        == ["game", "player", "askedFor"]
    )
    club.correct(1, "East", points=30)
    assert club.totals() == [15, 30, 0]


def test_a_club_table_does_not_undo_its_way_to_another_game(page, club):
    finished(date="2020-01-03")
    page.start()
    before = ledgers()
    assert club.reply_to("undo", club.request(undo=page.game()["undo"]["token"])).status == 409
    assert ledgers() == before


def test_a_club_bookmark_does_not_open_a_game_at_home(serve):
    game()
    tables = serve("--tables", "--entry")
    tables.kill()
    home = serve("--entry")
    assert (fetch(home.entry_url).status, fetch(tables.entry_url).status) == (200, 404)


def test_the_last_releases_address_keeps_its_secrets():
    folder().remember("address", {"board": "b" * 20, "entry": "e" * 20, "port": 8123})
    address = usual_address(folder())
    assert (address.board, address.entry, address.port) == ("b" * 20, "e" * 20, 8123)
    assert address.club_entry not in (address.board, address.entry)
    remember_address(folder(), address)
    assert usual_address(folder()) == address


# Corrections


def test_a_correction_is_the_typed_edit_and_touches_nothing_else(sk, page):
    def played():
        file = game()
        cards = {"North": "4S 5S 6S 7S, 9H 9D 9C", "East": "KH KD KC", "South": "3H 3D 3C / QD"}
        file.record(cards, note="late", adjust={"South": -5}, dealer="East")
        file.join("West")
        file.record(points={"North": 0, "East": 15, "South": 0, "West": 0})
        return file

    typed = played()
    sk("edit 1", "East: 888")
    tapped = played()
    page.enter("West", "J J J")
    open_round = page.game()["round"]
    page.correct(1, "East", "8 8 8")
    assert page.totals() == [85, 15 + 15, 15 - 5, 0]
    assert tapped.ledger() == replace(typed.ledger(), time=tapped.ledger().time)
    assert page.game()["round"] == open_round
    assert "Round 1 was corrected" in page.game()["notices"][0]
    page.undo()
    assert (page.totals(), page.game()["round"]) == ([85, 30 + 15, 10, 0], open_round)


@pytest.mark.parametrize(
    ("action", "values", "totals"),
    [
        ("swap", {"players": ["North", "East"]}, [35, 15, 0]),
        ("remove", {}, [5, 0, 0]),
        ("adjust", {"player": "South", "points": "-10"}, [20, 30, -10]),
        ("note", {"note": "A card fell"}, [20, 30, 0]),
    ],
)
def test_each_change_to_a_round_is_announced_and_can_be_undone(page, action, values, totals):
    file = game("militaire", THREE, (15, 30, 0), (5, 0, 0))
    page.enter("South", "K K K")
    before, seen = file.ledger(), page.seen()
    page.do(action, round=page.saved(1)["round"]["id"], **values)
    assert (page.totals(), page.seen()) == (totals, seen)
    assert file.ledger() != before
    assert "round 1" in page.game()["notices"][0].lower()
    page.undo()
    assert (file.ledger(), page.seen()) == (before, seen)


def test_correcting_a_finished_game_can_change_the_winner_or_reopen_it(page):
    finished()
    page.correct(1, "East", points=100)
    assert "East" in page.game()["verdict"]
    page.correct(1, "East", points=85)  # a tie means another round
    assert (page.game()["verdict"], page.game()["round"]["number"]) == (None, 2)


# The referee and the rules


def test_the_rules_are_those_in_force(page):
    game("mille", TWO)
    assert "House rules" not in page.view(screen="rules")["rules"]["html"]
    game("mille", TWO, target=800, stakes="1-3")
    text = page.view(screen="rules")["rules"]["html"]
    assert all(words in text for words in ("House rules", "target=800", "stakes=1-3", "Q♠"))
    assert "1200" not in text


def test_the_round_says_who_has_the_queen_and_the_jack(page):
    game("mille", TWO)
    page.enter("North", "QS Q Q")
    page.enter("South", "K K K", "JD")
    assert page.game()["round"]["namedCards"] == "Q♠: North. J♦: South."
    game()
    page.enter("North", "Q Q Q")
    assert page.game()["round"]["namedCards"] == ""


# A new game


def test_a_new_game_begins_as_the_last_of_its_kind(page):
    game("mille", TWO, target=600, date="2020-01-03")
    game("mille", TWO, stakes="1-3", dealer="South", date="2020-01-10")
    game("militaire", ["West", "North"], ace="high", date="2020-01-17")
    offer = page.view(screen="new")["newGame"]
    assert (offer["players"], offer["lastKind"]) == (["West", "North", "South"], "militaire")
    kinds = {kind["name"]: kind for kind in offer["kinds"]}
    rules = {name: {r["key"]: r["value"] for r in kind["rules"]} for name, kind in kinds.items()}
    assert (rules["mille"]["target"], rules["mille"]["stakes"]) == ("1200", "1-3")
    assert (rules["militaire"]["ace"], kinds["mille"]["dealer"]) == ("high", "South")
    page.start(players=["north", "South"], dealer="South", rules=rules["mille"])
    ledger = GameFile(current()).ledger()
    assert (list(ledger.players), ledger.first_dealer) == (TWO, "South")
    assert ledger.game.rules.house == {"stakes": "1-3"}


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        ({"players": ["North"]}, "2 players, not 1. Name each player once"),
        ({"players": THREE}, "2 players"),
        ({"players": ["North", "north"]}, "Give each player a name of their own."),
        ({"players": ["North", "So:uth"]}, "Choose another."),
        ({"rules": {"target": "lots"}}, "It takes"),
        ({"rules": {"stakes": "3"}}, "1-3"),
        ({"moreRules": "tagret=900"}, "Did you mean target"),
        ({"moreRules": "target"}, "as in target=1000"),
    ],
)
def test_a_bad_new_game_is_told_what_to_do(home, page, values, advice):
    (problem,) = page.start(422, **values)["problems"]
    assert advice in problem["message"]
    assert not any(word in problem["message"] for word in ("--", "scorekeep", str(home)))
    assert saved_games() == []


def test_two_phones_that_tap_start_make_one_game(page):
    finished()
    first, second = page.request(**NEW_GAME), page.request(**NEW_GAME)
    page.post("new", first)
    page.post("new", second, 409)
    page.post("new", first)
    assert len(saved_games()) == 2


# Debts


@pytest.fixture
def debt(page):
    """South owes 3 for the game, and 5 for the 500 points of difference."""
    game("mille", TWO, (1200, 700), stakes="1-3")
    (owed,) = page.game()["debts"]["owed"]
    assert owed["words"] == "South owes North 8."
    return owed


def test_paid_on_both_phones_records_one_payment(sk, page, debt):
    first, second = page.request(**debt), page.request(**debt)
    page.post("paid", first)
    page.post("paid", first)
    assert page.post("paid", second, 409)["problems"][0]["code"] == "debt-changed"
    accounts = sk("paid --json").json
    assert (accounts["owed"], [float(each["amount"]) for each in accounts["paid"]]) == ([], [8])


def test_undo_takes_back_the_payment_and_not_the_round(page, debt):
    before, late = ledgers(), page.request(**debt)
    page.post("paid", late)
    undo = page.game()["undo"]
    assert undo["label"] == "South paying North 8"
    assert page.refusal("undo", undo=undo["token"]) == "undo-gone"
    for _ in range(2):
        page.do("unpaid", payment=undo["payment"])
    page.post("paid", late)
    assert [each["words"] for each in page.game()["debts"]["owed"]] == [debt["words"]]
    assert ledgers() == before


def test_a_broken_payments_file_is_reported_and_kept(home, page, debt):
    broken = home / "payments.toml"
    broken.write_text("[[payment")
    assert page.game()["debts"]["isBroken"]
    assert page.view(screen="games")["games"]["debts"]["isBroken"]
    assert str(home) not in str(page.do("paid", 422, **debt))
    assert broken.read_text() == "[[payment"


# Malformed requests

SOUND = {
    "new": NEW_GAME,
    "resume": {"key": "0"},
    "paid": {"payer": "South", "payee": "North", "seen": "0"},
    "unpaid": {"payment": "0"},
    "drop": {"seen": {}},
    "swap": {"players": TWO},
    "adjust": {"player": "North", "points": "5"},
    "note": {"note": "late"},
    "ruling": {"melds": [], "hand": []},
    "pile": {"melds": [], "hand": []},
}


@pytest.mark.parametrize("action", SOUND)
def test_a_value_of_the_wrong_shape_gives_400(page, action):
    game("militaire", THREE, (15, 30, 0))
    request, before = page.request(round=page.saved(1)["round"]["id"], **SOUND[action]), ledgers()
    page.post(action, [], 400)
    for key in SOUND[action]:
        for value in (None, 1.5, [1], {"North": 1}, "\ud800"):
            page.post(action, request | {key: value}, 400)
    assert ledgers() == before


@pytest.mark.parametrize("action", SOUND)
def test_odd_text_gets_an_answer_and_no_traceback(page, action):
    for key, sound in SOUND[action].items():
        for text in ("", "\0", "-", "9" * 150):
            game("militaire", THREE, (15, 30, 0))
            value = {str: text, list: [text], dict: {text: text}}[type(sound)]
            request = page.request(round=page.saved(1)["round"]["id"], **SOUND[action])
            assert page.reply_to(action, request | {key: value}).status in (200, 400, 409, 422)
    assert page.view(screen="saved", round="-")["saved"]["round"] is None


# Changes made elsewhere


def unused(page):
    return [each for each in page.game()["notices"] if "not used" in each]


def test_cards_that_were_typed_over_are_still_spoken_of_after_an_edit(sk, page):
    game()
    page.enter("North", points=85)
    sk("round North=60 East=0 South=0")
    sk("edit 1 North=90")
    assert len(unused(page)) == 1


def test_a_correction_back_to_an_old_entry_is_not_taken_for_saved(sk, page):
    game("militaire", THREE, (85, 30, 0))
    sk("edit 1 North=60")
    page.enter("North", points=85, round=page.saved(1)["round"]["id"], replaces=["saved"])
    sk("edit 1 North=90")
    assert len(unused(page)) == 1


def test_undo_keeps_a_new_game_that_an_editor_has_just_changed(monkeypatch, page):
    finished()
    page.start()
    new = current()
    request = page.request(undo=page.game()["undo"]["token"])
    edited = new.read_bytes().replace(b"North", b"West")
    check_undo = actions.check_undo

    def check_and_then_edit(*arguments):
        check_undo(*arguments)
        new.write_bytes(edited)

    monkeypatch.setattr(actions, "check_undo", check_and_then_edit)
    page.post("undo", request, 409)
    assert (current(), new.read_bytes()) == (new, edited)
