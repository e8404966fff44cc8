"""What a phone is told of the records that need someone's word."""

from collections.abc import Iterable

from scorekeep.records.disagreements import Disagreement
from scorekeep.views.as_json import Json


def choices(disagreements: Iterable[Disagreement]) -> list[Json]:
    return [
        {
            "key": each.id,
            "words": f"{each.title} was changed in two places. Which version is right?",
            "versions": [
                {"meaning": choice.meaning, "words": choice.words[0].upper() + choice.words[1:]}
                for choice in each.choices  # the first counts for now
            ],
        }
        for each in disagreements
    ]
