"""A club night on the organiser's phone, the players' phones and the TV."""

import datetime
import json
import re
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from playwright.sync_api import expect

from scorekeep.web.sites.app import App
from scorekeep.web.sites.club import ClubSite
from scorekeep.web.sites.exchange import Request
from scorekeep.web.sites.organiser import OrganiserSite
from scorekeep.web.sites.room import Room
from scorekeep.web.sites.scoreboard import ClubScoreboard
from tests.phones import fetch
from tests.views.test_layouts import HIDDEN, least_size
from tests.web.games_folder import folder, saved_games
from tests.web.steps import sees_round

WINDS = ["North", "East", "South", "West"]
THIRTEEN = [*WINDS, "Red", "Blue", "Green", "Gold", "Pink", "Grey", "Teal", "Plum", "Étoile"]
FULL_NAMES = [
    f"{first} {last}"
    for last in ("Thompson", "Richardson", "Montgomery", "Fitzgerald")
    for first in ("Northcote", "Eastleigh", "Southwell", "Westbrook", "Margaret", "Alexandria")
] + ["Christopher Wood", "Wilhelmina Wood", "Maximilian Wood"]
TV = {"width": 1280, "height": 720}
# At these stakes, a win by 200 points is worth 5: 3 for the game, and 1 for each 100.
MILLE = {"kind": "mille", "rules": {"target": "1000", "stakes": "1-3"}, "moreRules": ""}
MILITAIRE = {"kind": "militaire", "rules": {"target": "100"}, "moreRules": ""}


class Address:
    """What a page asks of its address. `send` carries a request, and gives a status and a text."""

    def __init__(self, send):
        self.send = send

    def view(self, **query):
        return json.loads(self.send("/view", query, None)[1])

    def post(self, action, game=None, **values):
        where = {"game": game["id"], "round": game["round"]["id"]} if game else {}
        body = {"id": str(uuid.uuid4()), "game": "", "round": "", **where, **values}
        status, text = self.send(f"/{action}", {}, json.dumps(body))
        return status, json.loads(text)

    def do(self, action, game=None, **values):
        status, reply = self.post(action, game, **values)
        assert status == 200, reply
        return reply

    def refusal(self, action, game=None, **values):
        status, reply = self.post(action, game, **values)
        assert status in (409, 422), reply
        return reply["problems"][0]


class Organiser(Address):
    def night(self):
        return self.view()["organiser"]

    def table(self, number):
        tables = self.night()["tables"]
        (key,) = (t["key"] for t in tables if t["number"] == number and not t["isEarlier"])
        return self.view(table=key)["game"]

    def check_in(self, *names):
        for name in names:
            self.do("arrive", name=name)

    def draw(self, game=MILLE, by="repeats"):
        return self.do("draw", **game, by=by, size=0, seed=0)["proposal"]

    def seat(self, *tables, game=MILLE, sitting_out=()):
        self.check_in(*(name for names in (*tables, sitting_out) for name in names))
        seating = {"tables": tables, "sittingOut": sitting_out}
        self.do("start", **game, **self.draw(game) | seating)

    def play(self, number, points):
        game = self.table(number)
        for seat in game["round"]["seats"]:
            self.do("enter", game, player=seat["id"], points=points[seat["name"]])
        for question in (game := self.table(number))["round"]["questions"]:
            answer = {"kind": question["kind"], "choice": question["choices"].index("No marks")}
            self.do("answer", game, **answer, player=question["player"], seen=versions_in(game))
        self.do("save", game, seen=versions_in(self.table(number)))

    def win(self, number, winner, loser):
        self.play(number, {winner: 1000, loser: 800})

    def pay(self, payer):
        (debt,) = (each for each in self.night()["debts"]["owed"] if each["payer"] == payer)
        self.do("paid", **debt)


def versions_in(game):
    return {seat["id"]: seat["versions"][0] for seat in game["round"]["seats"]}


def over_http(url):
    def send(path, query, body):
        asked = "&".join(f"{key}={value}" for key, value in query.items())
        headers = {"Content-Type": "application/json"}
        answer = fetch(f"{url}{path}?{asked}", "POST" if body else "GET", body, **headers)
        return answer.status, answer.text

    return send


class Club:
    """The three addresses, with no transport and no browser."""

    def __init__(self, room):
        self._room = room
        sites = {"/tv": ClubScoreboard(room), "/p": ClubSite(room), "/o": OrganiserSite(room)}
        self._app = App(sites)
        self.organiser, self.players = Organiser(self._to("/o")), Address(self._to("/p"))

    def page(self, path):
        return self._to(path)("", {}, None)[1]

    def _to(self, home):
        def send(path, query, body):
            self._room.look_now()  # so that no test waits for a command's change to be noticed
            request = Request("POST" if body else "GET", home + path, query, (body or "").encode())
            reply = self._app.handle(request)
            return reply.status, reply.body.decode()

        return send


@pytest.fixture
def club():
    with ThreadPoolExecutor(1) as looker:
        yield Club(Room(folder(), looker))


@pytest.fixture
def organiser(club):
    return club.organiser


def payments_in(html):
    words = unescape(re.sub(r"<[^>]*>", "", html))
    return sorted(re.findall(r"[A-ZÉ][a-z]+ pays \w+ \d+\.(?: Paid\.)?", words))


def names_at(game):
    return [seat["name"] for seat in game["round"]["seats"]]


def add(phone, name):
    phone.page.get_by_label("Name", exact=True).fill(name)
    phone.press("Add")
    expect(phone.button(name)).to_have_attribute("aria-pressed", "true")


def give_points(phone, player, keys):
    phone.enter(player, keys)
    phone.sees(f"Which marks does {player} get?")
    phone.press("No marks")
    expect(phone.button("No marks")).to_have_count(0)


def shown_draw(phone):
    """The names at each table, and then those who sit out."""
    expect(phone.button("Start")).to_be_visible()
    groups = phone.page.locator(".question .names").all()
    return [group.get_by_role("button").all_inner_texts() for group in groups]


def start(phone):
    phone.press("Start")
    phone.sees("Take the draw back")


def test_a_night_of_thirteen_needs_no_command_but_serve(serve, phone):
    server = serve("--tables", "--entry")
    url = server.keys["organiser_url"]
    site, tv, others = phone(url), phone(server.url, viewport=TV), Organiser(over_http(url))
    balances, wins = Counter(), Counter()

    def note_win(winner, loser):
        balances.update({winner: 5, loser: -5})
        wins[winner] += 1

    def finish(tables, first=1):
        """As the other tables' phones would. The dealer wins."""
        for number, players in enumerate(tables, start=first):
            others.win(number, *players)
            note_win(*players)

    for name in THIRTEEN:
        add(site, name)
    site.press("Mille")
    site.page.get_by_label("Target", exact=True).fill("1000")
    site.page.get_by_label("Stakes", exact=True).fill("1-3")
    site.press("Draw")
    (winner, benched), *rest, (loser,) = shown_draw(site)
    site.press(f"Swap {benched}", f"Swap {loser}")
    start(site)
    assert [names_at(others.table(n)) for n in range(1, 7)] == [[winner, loser], *rest]
    tv.sees(f"Sitting out: {benched}.")

    add(site, "Late")
    tv.sees(f"Sitting out: {benched} and Late.")

    # Table 1 leaves a nought off the loser's 800, and the organiser puts it right.
    player = phone(server.entry_url)
    player.press(winner)
    player.sees("Table 1, Mille to 1000")
    give_points(player, winner, "Points 1 0 0 0")
    give_points(player, loser, "Points 8 0")
    player.press("Save round")
    tv.sees(f"Table 1 {winner} wins")
    site.page.get_by_role("button", name="Table 1").click()
    site.press("Scores")
    site.page.get_by_role("button", name=re.compile(r"^Round 1\b")).click()
    sees_round(site, 1)
    give_points(site, loser, "0")
    site.sees("800 points")
    site.press("Save round")
    player.sees(f"{loser} pays {winner} 5.")
    expect(site.page.locator(".table-number")).to_have_text("Table 1")
    site.press("Back")
    note_win(winner, loser)
    finish(rest, first=2)

    site.press(loser)
    expect(site.button(loser)).to_have_attribute("aria-pressed", "false")

    assert server.kill() == ""
    assert serve("--tables", "--entry").keys == server.keys

    site.press("By standing")
    *tables, (resting,) = shown_draw(site)
    expect(site.button(f"Swap {tables[0][0]}")).to_be_in_viewport()
    drawn = [name for players in tables for name in players]
    assert {*drawn, resting} == {*THIRTEEN, "Late"} - {loser}
    assert resting not in (benched, "Late")
    assert sum(wins[one] != wins[other] for one, other in tables) <= 1
    start(site)
    player.sees("you are sitting out" if resting == winner else "Round 1")
    finish(tables)

    site.press("Final")
    (champion, runner_up), _ = shown_draw(site)
    assert (wins[champion], wins[runner_up]) == (2, 2)
    start(site)
    finish([[champion, runner_up]])
    tv.sees(f"{champion} is the champion.")

    site.sees(f"{champion} is the champion.")
    debt = site.page.locator(".debt").first
    words = debt.locator("b").inner_text()
    debt.get_by_role("button", name="Paid").click()
    tv.sees(f"{words} Paid.")

    site.page.get_by_role("link", name="Results").click()
    for heading in ("Draw 1", "Draw 2, by standing", "The final", f"{words} Paid."):
        site.sees(heading)
    rows = site.page.locator("tbody tr")
    expect(rows.nth(0)).to_contain_text(champion)
    expect(rows.nth(1)).to_contain_text(runner_up)
    for payer, payee, amount in re.findall(
        r"(\w+) pays (\w+) (\d+)", site.page.locator("body").inner_text()
    ):
        balances.update({payer: int(amount), payee: -int(amount)})
    assert set(balances.values()) == {0}


def test_the_organisers_secret_is_its_own_and_can_be_replaced(serve):
    server = serve("--tables", "--entry")
    url = server.keys["organiser_url"]
    organiser, secret = Organiser(over_http(url)), url.rpartition("/")[2]
    organiser.seat(["North", "South"], sitting_out=["East"])
    (table,) = organiser.night()["tables"]
    views = ["", "?player=East", "?player=North", "?player=North&screen=scores"]
    pages = [server.url, f"{server.url}/table/{table['key']}", server.entry_url]
    for address in [*pages, *(f"{server.entry_url}/view{query}" for query in views)]:
        page = fetch(address)
        assert page.status == 200
        assert secret not in address + page.text
    assert fetch(f"{server.entry_url}/results").status == 404

    server.kill()
    new = serve("--tables", "--entry", "--new-address").keys["organiser_url"]
    assert fetch(new).status == 200
    assert fetch(f"{new.rpartition('/')[0]}/{secret}").status == 404


def test_the_players_address_refuses_all_that_is_the_organisers(club, organiser):
    organiser.seat(["North", "South"], ["East", "West"])
    organiser.win(1, "North", "South")
    before, game = organiser.night(), club.players.view(player="East")["game"]
    values = MILLE | organiser.draw() | before["debts"]["owed"][0] | {"name": "West"}
    for action in ("arrive", "depart", "draw", "start", "undraw", "end", "paid", "unpaid"):
        assert club.players.refusal(action, game, **values)["code"] == "not-allowed"
    assert organiser.night() == before
    organiser.do("end", game)
    assert organiser.table(2)["verdict"]


def test_start_starts_what_was_shown_and_only_once(organiser):
    organiser.check_in(*WINDS, "Red")
    shown = organiser.draw()
    assert saved_games() == []
    shown |= {"tables": [["Red", "West"], ["South", "North"]], "sittingOut": ["East"]}
    for _ in range(2):  # the first reply was lost
        organiser.do("start", id="one-tap", **MILLE, **shown)
    assert organiser.refusal("start", **MILLE, **shown)["code"] == "draw-changed"
    assert [names_at(organiser.table(number)) for number in (1, 2)] == shown["tables"]
    assert organiser.table(1)["title"].startswith("Mille to 1000")
    assert (len(saved_games()), organiser.night()["waiting"]) == (2, "Sitting out: East.")


@pytest.mark.parametrize(("action", "name"), [("arrive", "Red"), ("depart", "West")])
def test_start_refuses_once_someone_has_come_or_gone(organiser, action, name):
    organiser.check_in(*WINDS)
    shown = organiser.draw()
    organiser.do(action, name=name)
    assert organiser.refusal("start", **MILLE, **shown)["message"].endswith("Draw again.")
    assert saved_games() == []


def test_a_draw_that_cannot_be_made_says_what_to_do(organiser):
    def refusal(by):
        return organiser.refusal("draw", **MILLE, by=by, size=0, seed=0)["message"]

    assert refusal("repeats") == "Nobody has checked in for the night. A draw takes at least 2."
    organiser.seat(["North", "South"])
    assert refusal("final").endswith("Play a draw first.")
    assert refusal("repeats").endswith("Wait for a game to finish, or end it.")


def test_a_draw_can_be_taken_back_until_a_round_is_played(organiser):
    organiser.seat(["North", "South"], ["East", "West"])
    first = organiser.night()
    assert first["mayTakeBack"]
    organiser.do("undraw", seen=first["token"])
    night = organiser.night()
    assert (night["tables"], night["present"], saved_games()) == ([], first["present"], [])

    organiser.seat(["North", "East"], ["South", "West"])
    assert organiser.refusal("undraw", seen=first["token"])["code"] == "draw-changed"
    organiser.play(2, {"South": 5, "West": 10})
    night = organiser.night()
    assert not night["mayTakeBack"]
    assert organiser.refusal("undraw", seen=night["token"])["code"] == "draw-played"


def test_nobody_is_at_two_tables_by_joining_or_by_undoing_a_leave(club, organiser):
    organiser.seat(WINDS, ["Red", "Blue", "Green"], game=MILITAIRE)
    refusal = club.players.refusal("join", organiser.table(2), name="WEST")
    assert refusal["message"].startswith("West is still playing at table 1.")
    club.players.do("leave", organiser.table(1), name="West")
    club.players.do("join", organiser.table(2), name="West")
    first = organiser.table(1)
    for address in (club.players, organiser):
        refusal = address.refusal("undo", first, undo=first["undo"]["token"])
        assert refusal["message"].startswith("West is still playing at table 2.")
    assert names_at(organiser.table(1)) == WINDS[:3]


def test_undo_does_not_reopen_a_game_whose_players_were_drawn_again(club, organiser):
    organiser.seat(["North", "South"])
    organiser.win(1, "North", "South")
    finished = organiser.table(1)
    organiser.seat(["South", "North"])
    undo = {"undo": finished["undo"]["token"]}
    assert organiser.refusal("undo", finished, **undo)["code"] == "still-playing"
    assert club.players.refusal("undo", finished, **undo)["code"] == "round-gone"
    assert payments_in(club.page("/tv")) == ["South pays North 5."]


def test_joining_checks_in_and_leaving_checks_out(club, organiser):
    organiser.seat(WINDS, game=MILITAIRE)
    club.players.do("join", organiser.table(1), name="Red")
    assert organiser.night()["present"] == [*WINDS, "Red"]
    club.players.do("leave", organiser.table(1), name="East")
    assert organiser.night()["present"] == ["North", "South", "West", "Red"]


def test_a_phone_knows_who_is_here_and_says_whose_it_is(organiser, serve, phone):
    organiser.seat(["North", "South"], sitting_out=["Étoile"])
    player = phone(serve("--tables", "--entry").entry_url)
    player.sees("Who are you?")
    expect(player.page.locator(".names button")).to_have_count(3)
    player.page.get_by_label("type your name").fill("Etoile")
    player.press("Go")
    player.sees("Did you mean")
    player.press("Étoile")
    player.sees("Étoile, you are sitting out")
    player.press("Change player", "South")
    player.sees("South's phone")
    expect(player.page.locator(".table-number")).to_have_text("Table 1")
    assert least_size(player.page, ".table-number") >= 2 * least_size(player.page, "body")


def test_checking_in_leaves_the_names_under_the_thumb(sk, organiser, serve, phone):
    sk("new militaire --date 2020-01-01", *THIRTEEN[:7])
    sk("round", *(f"{name}=5" for name in THIRTEEN[:7]))  # only those who have played are offered
    site = phone(serve("--tables", "--entry").keys["organiser_url"])
    box = site.page.get_by_label("Name", exact=True)
    expect(site.button("Add")).to_be_enabled()
    box.fill("Teal")
    box.press("Enter")
    site.sees("Who is here: 1")
    expect(box).to_be_focused()
    organiser.seat(["Teal", "Plum"])
    site.sees("Take the draw back")
    site.button("West").scroll_into_view_if_needed()
    places = "names => names.map(name => [name.offsetLeft, name.offsetTop])"
    before = site.page.locator(".names button").evaluate_all(places)
    site.press(*THIRTEEN[:7])
    site.sees("Who is here: 9")
    assert site.page.locator(".names button").evaluate_all(places) == before


def test_every_screen_gives_the_nights_payments(club, organiser):
    # South loses 5 to North and wins 5 from East, so East pays North, whom East never met.
    organiser.seat(["North", "South"], sitting_out=["East"])
    organiser.win(1, "North", "South")
    organiser.seat(["South", "East"], sitting_out=["North"])
    organiser.win(1, "South", "East")

    def screens():
        night = organiser.night()
        (key,) = (table["key"] for table in night["tables"] if not table["isEarlier"])
        own, debts = club.players.view(player="East")["game"], night["debts"]
        return [
            own["afterword"] + own["payments"],
            club.players.view(player="North")["lobby"]["html"],
            *map(club.page, ["/tv", f"/tv/table/{key}", "/o/results"]),
            " ".join(each["words"] for each in debts["owed"] + debts["paid"]),
        ]

    assert list(map(payments_in, screens())) == [["East pays North 5."]] * 6
    organiser.pay("East")
    assert list(map(payments_in, screens())) == [["East pays North 5. Paid."]] * 6
    organiser.do("unpaid", payment=organiser.night()["debts"]["paid"][0]["id"])
    assert list(map(payments_in, screens())) == [["East pays North 5."]] * 6


def test_a_part_payment_can_be_taken_back(sk, organiser):
    organiser.seat(["North", "South"])
    organiser.win(1, "North", "South")
    sk("paid South North 2")
    debts = organiser.night()["debts"]
    assert debts["owed"][0]["words"] == "South pays North 5, of which 3 is still to pay."
    assert debts["paid"][0]["words"] == "South has paid North 2 of 5."
    organiser.do("unpaid", payment=debts["paid"][0]["id"])
    debts = organiser.night()["debts"]
    assert (debts["owed"][0]["words"], debts["paid"]) == ("South pays North 5.", [])


def test_with_no_night_stored_the_payments_are_shown_but_not_offered(sk, organiser):
    sk("new mille North South --rule stakes=1-3")
    sk("round North=1200 South=1000")
    debts = organiser.night()["debts"]
    assert (payments_in(debts["remark"]), debts["owed"]) == (["South pays North 5."], [])


def play_for_stakes(sk, names):
    """One payment for each table, and one player who sits out."""
    draw = sk("tables mille --start --json --rule stakes=1-3", *names).json
    for table in draw["tables"]:
        winner, loser = table["players"]
        sk("round -f", table["file"], f"{winner}=1200", f"{loser}=1000")
    return draw["sitting_out"][0]


def test_a_tv_shows_twelve_payments_and_who_sits_out(sk, serve, phone):
    resting = play_for_stakes(sk, FULL_NAMES[:25])
    tv = phone(serve("--tables").url, viewport=TV)
    tv.sees(f"Sitting out: {resting}.")
    expect(tv.page.locator(".owed p:visible")).to_have_count(12)
    assert tv.page.locator(".owed, .owed p, .news").evaluate_all(HIDDEN) == []
    assert least_size(tv.page, ".owed p, .news") >= 20
    text = tv.page.locator(".payments").inner_text()
    assert [name for name in FULL_NAMES[:25] if name not in text] == [resting]
    assert "page" not in text


def test_with_more_payments_a_tv_turns_pages_and_says_so(sk, serve, browser):
    play_for_stakes(sk, FULL_NAMES)
    browser.set_viewport_size(TV)
    browser.clock.install(time=0)
    browser.clock.pause_at(1)
    browser.goto(serve("--tables").url)
    shown = {}
    for _ in range(2):
        heading = browser.locator(".payments h2:visible").inner_text()
        shown[heading.rpartition(", ")[2]] = browser.locator(".owed p:visible").count()
        assert browser.locator(".owed p:visible").evaluate_all(HIDDEN) == []
        browser.clock.run_for(8000)
    assert shown == {"page 1 of 2": 12, "page 2 of 2": 1}


def test_a_game_begun_yesterday_has_the_same_tally_after_a_restart(sk, serve, browser):
    yesterday = datetime.date.today() - datetime.timedelta(days=1)
    old = sk(f"new mille North South --rule stakes=1-3 --date {yesterday} --json").json["file"]
    # With every round entered tonight, it would be an old game copied in from paper.
    with open(old, "a") as file:
        file.write("[[rounds]]\n[rounds.scores]\nNorth = 600\nSouth = 500\n")
    server = serve()
    browser.goto(server.url)
    sk("round -f", old, "North=600", "South=500")
    sk("new mille North South --rule stakes=1-3")
    sk("round North=1200 South=1000")
    tally = browser.locator(".tally")
    expect(tally).to_contain_text("South pays North 10.")
    before = tally.inner_text()
    server.kill()
    browser.goto(serve().url)
    expect(tally).to_have_text(before, use_inner_text=True)
