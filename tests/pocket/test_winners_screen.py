from tests.web.steps import CONTRACT, hand_in


def test_the_scores_are_sent_from_the_winners_screen(tab, tmp_path):
    phone = tab().started()
    phone.new_game("Militaire", "East", "West", Target="50")
    hand_in(phone, "East", CONTRACT)
    hand_in(phone, "West", "J J J")
    assert phone.button("Send scores").count() == 0
    phone.press("Save round")
    phone.sees("East wins")
    assert "East wins with 60" in phone.download("Send scores", tmp_path).read_text("utf-8")
