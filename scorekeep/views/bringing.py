"""What a `bring` did, in words that suit a terminal or a phone."""

from scorekeep.model.english import counted, listed
from scorekeep.records.transfer.report import Report
from scorekeep.views.as_json import Json, problems_json

_MOST_NAMED = 5


def done_lines(report: Report) -> list[str]:
    news = [
        _naming("Added {}", report.added),
        _naming("Updated {}", report.updated),
        _naming("Deleted {}, as the other place did", report.deleted),
        _naming("Kept both versions of {}", [each.name for each in report.set_aside]),
        *(f"Renamed {old} to {new}, as the other place did." for old, new in report.renamed),
        _counting("Added {}.", report.payments_added, "payment"),
        _counting("Updated {}.", report.payments_updated, "payment"),
        _counting("Took back {}, as the other place did.", report.payments_undone, "payment"),
        _counting("Added to the record of {}.", report.nights, "club night"),
    ]
    rest = [
        _naming("Passed over an older copy of {}", report.kept),
        _naming("Kept {} that the other place deleted", report.spared),
        _counting("Left out {} that had been deleted.", report.left_deleted, "game"),
        _counting("Already here: {}.", report.already_there, "game"),
        _counting("Already here: {}.", report.payments_already_there, "payment"),
    ]
    if not any(news):
        news = ["Nothing new was brought."]
    return [line for line in news + rest if line]


def refusal_lines(report: Report) -> list[str]:
    return [f"Not brought: {each.worded(lambda _: None)}" for each in report.problems]


def report_json(report: Report) -> Json:
    return vars(report) | {
        "set_aside": [each._asdict() for each in report.set_aside],
        "renamed": [{"old": old, "new": new} for old, new in report.renamed],
        "problems": problems_json(report.problems),
        "warnings": problems_json(report.warnings),
    }


def _counting(sentence: str, count: int, noun: str) -> str:
    return sentence.format(counted(count, noun)) if count else ""


def _naming(start: str, files: list[str]) -> str:
    if not files:
        return ""
    names = [file.removesuffix(".toml") for file in files[:_MOST_NAMED]]
    if more := len(files) - len(names):
        names.append(f"{more} more")
    return f"{start.format(counted(len(files), 'game'))}: {listed(names)}."
