"""The words that may be typed in place of an answer, and what each does."""

import re
from functools import partial
from typing import Any

from scorekeep.cli import terminal
from scorekeep.cli.play import lookups, named_cards, records
from scorekeep.cli.play.form import Mode
from scorekeep.cli.play.prompt import Quit
from scorekeep.cli.play.session import Dropped, Session, Word
from scorekeep.cli.starting import names_as_meant
from scorekeep.model.names import clean_name, find_player
from scorekeep.model.problems import unreadable
from scorekeep.notation.entries import split_marks, split_names, split_points
from scorekeep.notation.house_rules import split_rule
from scorekeep.notation.melds import example_melds
from scorekeep.notation.values import read_note, read_typed_marks
from scorekeep.records.game_file import GameFile
from scorekeep.referee.changes import Options
from scorekeep.referee.standings import get_standings
from scorekeep.views.rules import rules_view
from scorekeep.views.text import Text

_MAIN_WORDS = (
    "help back undo edit fix show standings check best pile rules points join leave share end quit"
)
_MODES = {
    "cards": "Back to cards.",
    "points": "Points only: the round will be unchecked.",
    "points always": "Points only, for every round until you type cards.",
}


def _help(session: Session, which: str) -> Text:
    """Without all, it fits a screen of 80 by 24 with the question below it."""
    is_all = which.lower() == "all"
    words = [word for name, word in session.words.items() if is_all or name in _MAIN_WORDS.split()]
    return [
        f"Type melds like {example_melds(session.seen.game)}. A suit follows its rank: QS.",
        "If a player's cards are gone, type their points after an =, as in =-35.",
        "Start with NAME: to enter another player first. Or type one of these:",
        *(f"  {word.usage:<16}{word.meaning}" for word in words),
    ]


def _back(session: Session, _: str) -> Text:
    return ["Back one question." if session.form.back() else "This is the round's first question."]


def _edit(session: Session, text: str) -> Text:
    number = session.round_number(text)
    if session.may_change():
        session.edit(number)
    return []


def _fix(session: Session, text: str) -> Text:
    # In "fix 10 of spades", the number is a card's.
    numbered = re.fullmatch(r"(?i)(?:round\s+)?(\d+|last)(?:\s+(?!\s|of\b)(.*))?", text)
    which = ""
    if numbered:
        which, text = numbered.groups(default="")
        if not text:
            return _edit(session, which)
    number = session.round_number(which)
    round_ = get_standings(session.seen).all_rounds[number - 1]
    cards = named_cards.corrected(session.seen.game, round_, text, session.prompt)
    return session.change("Done", partial(GameFile.edit, number=number, cards=cards))


def _swap(session: Session, text: str) -> Text:
    names = split_names(text)
    has_number = len(names) % 2 == 1  # the names come as a pair, or not at all
    number = names.pop(0) if has_number else "last"
    return session.change("Done", lambda file, expect: file.swap(number, *names, expect=expect))


def _join(session: Session, text: str) -> Text:
    if not text:
        text = session.prompt.ask_until_read("Who joins?", str, "Their whole name.")
    # "West after North points 50" gives West, after, North, points, 50.
    name, *rest = re.split(r"\s+(?:--)?(after|points)[\s=]+", text)
    options: dict[str, Any] = dict(zip(rest[::2], rest[1::2], strict=True))
    typed = [clean_name(name.strip('"'))]
    (name,), warnings = names_as_meant(typed, session.seen.seated, prompt=session.prompt)
    terminal.warn([each for each in warnings if each.code != "old-name"])  # the change gives those
    return session.change("Done", lambda file, expect: file.join(name, expect=expect, **options))


def _leave(session: Session, name: str) -> Text:
    if not name:
        name = session.prompt.ask_until_read("Who leaves?", str, "", session.seen.seated)
    return session.change("Done", lambda file, expect: file.leave(name.strip('"'), expect=expect))


def _redo(session: Session, _: str) -> Text:
    return session.change("Redone", lambda file, expect: file.redo(expect=expect))


def _seats(session: Session, text: str) -> Text:
    return session.change("Done", partial(GameFile.seats, names=split_names(text)))


def _rename(session: Session, text: str) -> Text:
    if not records.is_for_all_games(text):
        old, new = records.old_and_new(text)
        return session.change("Done", partial(GameFile.rename, old=old, new=new))
    if session.may_change():
        terminal.say(*records.rename_in_all(text))
        session.seen = session.file.ledger()
    return []


def _set(session: Session, text: str) -> Text:
    rules = dict(map(split_rule, re.sub(r"\s*=\s*", "=", text).split()))
    return session.change("Done", partial(GameFile.set, rules=rules))


def _end(session: Session, _: str) -> Text:
    unfinished = " The round being typed is dropped." if session.form.steps else ""
    if not session.prompt.confirm(f"End the game now? The leader wins.{unfinished}", default=False):
        return ["The game goes on."]
    return session.change("Done", GameFile.end)


def _cancel(session: Session, _: str) -> Text:
    raise Dropped


def _quit(session: Session, _: str) -> Text:
    raise Quit


def _points(session: Session, how_long: str) -> Text:
    if how_long.lower() not in ("", "always"):
        raise unreadable(
            "usage", "Nothing but always may follow points.", "For a score, type =-35."
        )
    if how_long or session.form.mode == "points always":
        return _with_mode(session, "points always")
    return _with_mode(session, "cards" if session.form.points_only else "points")


def _with_mode(session: Session, mode: Mode) -> Text:
    form = session.form
    before = form.entered()
    last = form.steps[-1] if form.steps else None
    has_just_left_this_mode = last and last.words == form.mode and last.mode == mode
    if has_just_left_this_mode:
        form.undo()  # which brings back the entries that the last change of mode dropped
    elif mode != form.mode:
        wants_points = mode != "cards"
        changes_kind = wants_points != form.points_only
        session.amend(form.round.reopened(before if changes_kind else []), mode)
        form.mode = mode
    after = form.entered()
    dropped = (
        f"{name}'s entry is dropped, and will be asked for again."
        for name in before
        if name not in after
    )
    restored = (f"{name}'s earlier entry is back." for name in after if name not in before)
    return [_MODES[mode], *dropped, *restored]


def _toggle(option: str, session: Session, _: str) -> Text:
    round_ = session.form.round
    now = not round_.options.get(option)
    change: Options = {"stalled": now} if option == "stalled" else {"misdeal": now}
    session.amend(round_.with_options(change), option)
    return [f"The round is {'now' if now else 'no longer'} marked: {option}."]


def _adjust(session: Session, entry: str) -> Text:
    if not entry:
        return ["Type it like this: adjust NAME=-10"]
    round_ = session.form.round
    earlier = round_.options.get("adjust") or {}
    adjust = {**earlier, **split_points([entry], session.seen.players)}
    session.amend(round_.with_options({"adjust": adjust}), f"adjust {entry}")
    return ["Adjusted: " + ", ".join(f"{name} {points:+}" for name, points in adjust.items())]


def _mark(session: Session, entry: str) -> Text:
    ((name, typed),) = split_marks([entry], session.seen.players).items()
    round_ = session.form.round
    marks = read_typed_marks(typed, session.seen.game.marks)
    seat = round_.seat(name)._replace(marks=marks, marks_settled=True)
    session.amend(round_.with_seat(name, seat), f"mark {entry}")
    return [f"{name}'s marks: {', '.join(marks) or 'none'}."]


def _dealer(session: Session, name: str) -> Text:
    dealer = find_player(name, session.form.round.players)
    session.amend(session.form.round.with_options({"dealer": dealer}), f"dealer {dealer}")
    return [f"{dealer} dealt this round."]


def _note(session: Session, text: str) -> Text:
    session.amend(session.form.round.with_options({"note": read_note(text)}), "the note")
    return ["Noted." if text else "The round has no note."]


WORDS = {
    word.usage.split()[0]: word
    for word in (
        Word("help all", "every word, such as swap, adjust, stalled and set", _help),
        Word("back", "go back one question", _back),
        Word("undo", "take back the last answer, word or change", lambda s, _: s.undo()),
        Word("redo", "restore what undo took back", _redo),
        Word("edit N", "correct round N, or the last round", _edit),
        Word("swap N A B", "exchange two players' entries in round N, or the last", _swap),
        Word("cancel", "drop the round or the correction that you are typing", _cancel),
        Word("fix NAME QS", "count a plain queen as Q♠; fix N is for round N", _fix),
        Word("show N", "the working of round N, or the last round", lookups.show),
        Word("standings", "the score sheet", lookups.standings),
        Word("check MELDS", "are these melds legal?", lookups.check),
        Word("best CARDS", "the best way to lay these cards", lookups.best),
        Word("pile", "may a player take the discard pile?", lookups.pile),
        Word("rules", "how the game is played and scored", lambda s, _: rules_view(s.seen.game)),
        Word("points [always]", "give points only, for this round or for all", _points),
        Word("cards", "go back to giving cards", lambda s, _: _with_mode(s, "cards")),
        Word("stalled", "the stock ran out (again to unmark)", partial(_toggle, "stalled")),
        Word("misdeal", "let a wrong count stand (again to unmark)", partial(_toggle, "misdeal")),
        Word("adjust NAME=N", "the table's own bonus or penalty for this round", _adjust),
        Word("mark NAME=MARK", "a natural or chapeau for a player given as points", _mark),
        Word("dealer NAME", "someone else dealt this round", _dealer),
        Word("note TEXT", "keep a note with this round", _note),
        Word("join NAME", "seat a player; you may add: after NAME, points N", _join),
        Word("leave NAME", "a player leaves, and keeps their total", _leave),
        Word("seats NAME...", "a new playing order", _seats),
        Word("set KEY=VALUE", "change a house rule, and score every round afresh", _set),
        Word("rename OLD NEW", "correct a name; add --all for every game", _rename),
        Word("paid A B", "A has paid B, all or an amount", lambda _, text: records.paid(text)),
        Word("end", "stop the game early; the leader wins", _end),
        Word("quit", "stop; every finished round is saved", _quit),
    )
}
