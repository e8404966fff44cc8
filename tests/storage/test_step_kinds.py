import pytest

from scorekeep.referee.steps import Kind, kind_of


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("starting a game in the place of a deleted one", Kind.STARTING),
        ("deleting the game", Kind.DELETING),
        ("adding round 3", Kind.ADDING),
        ("ending the game", Kind.ENDING),
        ("seating West", Kind.SEATING),
        ("letting West leave", Kind.LETTING_LEAVE),
        ("editing round 3", Kind.EDITING),
        ("swapping North and South in round 3", Kind.SWAPPING),
        ("removing round 3", Kind.REMOVING),
        ("renaming East to West", Kind.RENAMING),
        ("changing seats", Kind.CHANGING),
        ("bringing changes from elsewhere", None),
    ],
)
def test_the_labels_in_stored_histories_keep_their_kinds(label, kind):
    assert kind_of(label) is kind
