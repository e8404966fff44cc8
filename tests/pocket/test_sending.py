"""The games count as sent only when they can have left the phone."""

from playwright.sync_api import expect

from tests.web.steps import CONTRACT, hand_in

# The strictest of share sheets, which opens only during the tap itself.
SHARE_SHEET = """
window.shared = [];
Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  if (window.event?.type !== "click" || window.isRefusing) {
    throw new DOMException("Refused", "NotAllowedError");
  }
  shared.push(files[0].name);
};
"""


def test_a_file_that_was_slow_to_make_is_shared_by_the_next_tap(tab):
    phone = tab(SHARE_SHEET).started()
    phone.new_game("Militaire", "North", "East")
    phone.press("Games", "Send games")
    phone.sees("Tap once more")
    phone.sees("never been sent")

    phone.press("Back")
    hand_in(phone, "North", CONTRACT)
    phone.press("Games")
    expect(phone.button("Send games")).to_be_visible()  # the file that waited is out of date
    phone.press("Send games", "Share games now")
    phone.sees("last sent today")
    assert [name[-4:] for name in phone.page.evaluate("shared")] == [".zip"]


def test_a_download_from_an_iphones_home_screen_does_not_count(tab):
    phone = tab(f"{SHARE_SHEET} navigator.standalone = window.isRefusing = true;").started()
    phone.new_game("Militaire", "North", "East")
    phone.press("Games", "Send games", "Share games now")
    phone.sees("does not count as sent")
    phone.page.evaluate("navigator.canShare = () => false")
    with phone.page.expect_download():
        phone.press("Send games")
    phone.sees("does not count as sent")
    phone.press("Rules")
    phone.sees("contract")
    phone.press("Games")
    phone.sees("never been sent")
