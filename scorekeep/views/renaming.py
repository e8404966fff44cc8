"""What a renaming in every game did."""

from scorekeep.model.english import counted, listed
from scorekeep.records.renaming import Renamed
from scorekeep.views.as_json import Json


def renaming_in_words(done: Renamed) -> str:
    places = [counted(len(done.files), "game"), *(f"the {path.stem}" for path in done.records)]
    return f"renaming {done.old} to {done.new} in {listed(places)}"


def joined_in_words(done: Renamed) -> str:
    return f"{done.new} was a player already, so two people's records are now joined as one."


def parted_in_words(done: Renamed) -> str:
    return f"Whatever was recorded as {done.new} stays so, and now counts as another person's."


def renaming_json(done: Renamed) -> Json:
    records = list(map(str, done.records))
    return {"files": done.files, "records": records, "joined": done.joins_two}
