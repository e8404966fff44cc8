"""Cards and steps that the entry page's tests share."""

from playwright.sync_api import expect

CONTRACT = "4 5 6 ♠ 9 9 9 Hand K"  # Militaire: 15 + 15, bonuses of 10 and 30, less 10 = 60
NATURAL_FINISH = "K K K K 7 7 7 Q♠ Q Q 5 5 5 5 5"  # Mille: (40 + 15 + 120 + 25) × 2 = 400


def scores(sk):
    return [each["scores"] for each in sk("standings --json").json["rounds"]]


def sees_in(phone, player, words):
    expect(phone.page.locator(".seat.in", has_text=player)).to_contain_text(words)


def sees_round(phone, number):
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text(f"Round {number}")


def sees_cards(phone, cards):
    expect(phone.page.get_by_role("option")).to_have_text(cards.split())


def hand_in(phone, player, keys):
    """Enter cards, and wait until they are shown as in."""
    phone.enter(player, keys)
    sees_in(phone, player, "point")


def fill_round(phone):
    """North scores 60 and East 30, in Militaire."""
    hand_in(phone, "North", CONTRACT)
    hand_in(phone, "East", "J J J")


def let_requests_land(phone):
    """For checking that something did not happen, there is nothing to wait for but time."""
    phone.page.wait_for_timeout(1000)
