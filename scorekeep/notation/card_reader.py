"""Typed cards to values. This is the one place that chooses among the meanings of the words.

No word or sign is dropped unread. Likely readings that score differently are all given, to be
asked about or refused. A reading that is possible but less likely gets a warning.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, groupby, islice, product
from typing import Literal, TypeVar

from scorekeep.games.deck_check import could_be_dealt
from scorekeep.games.game import Game
from scorekeep.model import limits
from scorekeep.model.cards import Card, Cards, written
from scorekeep.model.english import listed, quoted
from scorekeep.model.melds import Entry, Melds, Unreadable, are_legal, cards_in
from scorekeep.model.problems import NOT_UNDERSTOOD, Action, Faults, Problem, Refusal, unreadable
from scorekeep.notation.cards import as_written, read_cards
from scorekeep.notation.cutting import cuts, outcome, with_leftovers
from scorekeep.notation.melds import read_loose_cards, read_piece, split_entry, splits, tidied
from scorekeep.notation.phrases import ONLY_DIGIT_COUNTS, is_spoken
from scorekeep.notation.spoken import Interpreter, Phrase
from scorekeep.referee.rulings import entry_faults

T = TypeVar("T")
_MOST_READINGS = 600  # eight wild cards, each between two sets, make 256
_MOST_NAMED = 4
_MOST_DOUBTS = 12
_Sentence = list[Phrase]  # a whole entry, in which each , ; and / is a phrase too
_Outcome = Callable[[Entry], object]  # readings with the same outcome need not be told apart


class CardReader:
    """Reads the cards of one command or answer, and gathers the warnings about them.

    A ledger's entries are "stored", or "plain" where they are legal without counts or cutting.
    """

    def __init__(
        self,
        game: Game,
        style: Literal["typed", "stored", "plain"] = "typed",
        *,
        misdeal: bool = False,
    ) -> None:
        self.game = game
        self.warnings: list[Problem] = []
        self.has_cut = False
        self._style = style
        self._misdeal = misdeal

    def entry(self, text: str, *, cutting: bool = True) -> Entry:
        """Read MELDS / HAND."""
        readings = self.readings(text, cutting=cutting)
        if len(readings) > 1:
            raise two_readings(self.game, text, readings)
        return readings[0]

    def melds(self, text: str, *, cutting: bool = True) -> Melds:
        if split_entry(text)[1] is not None:
            cause, remedy = "Only melds go here.", "Leave out the hand."
            action = Action("command", "score", when="To count a hand too")
            raise unreadable("unexpected-hand", cause, remedy, action)
        return self.entry(text, cutting=cutting).melds

    def cards(self, text: str) -> Cards:
        """Read cards that are not grouped, such as a pile."""
        cards = as_written(text := tidied(text))
        if cards is not None and self.game.deck.faces.issuperset(cards):
            return cards

        def as_they_count(entry: Entry) -> object:
            suited = self.game.deck.faces if self.game.has_runs else self.game.rules.named_cards
            return tuple(sorted(each if each in suited else Card(each.rank) for each in entry.hand))

        sentence = self._sentence("", text)
        first, *others = _distinct(self._entries(sentence, False), as_they_count)
        if others:
            ways = (f'"{written(each.hand)}"' for each in [first, *others][:_MOST_NAMED])
            cause = f"{quoted(text.strip())} could be {listed(ways, 'or')}."
            raise unreadable("two-readings", cause, "Type the one that you mean.")
        self._warn(sentence, first, False, as_they_count, lambda other: f'"{written(other.hand)}"')
        return first.hand

    def readings(self, text: str, *, cutting: bool = True) -> list[Entry]:
        """One entry for each score that the text could have. If none is legal, the likeliest."""
        halves = splits(text) if self._style == "typed" else [split_entry(text)]
        found: dict[Entry, _Sentence] = {}
        faults = Faults()
        for melds, hand in halves:
            with faults:
                sentence = self._sentence(melds, hand or "")
                found |= dict.fromkeys(self._entries(sentence, cutting), sentence)
        Faults([] if found else dict.fromkeys(faults)).refuse()
        entries = self._likeliest(_at_most(found))
        if cutting and self._style == "typed":
            entries = list(map(self._narrowed, entries))
        unclear = (meld.fault for meld in entries[0].melds if meld.fault)
        Faults(fault for fault in unclear if fault.status == NOT_UNDERSTOOD).refuse()
        scores = partial(outcome, self.game)
        first, *others = _distinct(entries, scores)
        if not others and self._style == "typed" and are_legal(first.melds):
            self._warn(found[first], first, cutting, scores, partial(_with_score, self.game))
        return [first, *others]

    def grouped(self, pieces: Iterable[Cards], hand: Cards) -> list[Entry]:
        """As readings(), for cards that are known already. A meld ends where its piece does."""
        ways: list[list[Melds]] = []
        for meld in map(self.game.judge, pieces):
            ways.append([(meld,)] if meld.kind else self._cuts(meld.cards) or [(meld,)])
        likeliest = self._likeliest(self._combined(ways, [hand]))
        entries = list(map(self._narrowed, likeliest))
        return _distinct(entries, partial(outcome, self.game))

    def _narrowed(self, entry: Entry) -> Entry:
        """Cut up refused melds, so that only the cards that fit nowhere are at fault."""
        melds = tuple(piece for meld in entry.melds for piece in with_leftovers(self.game, meld))
        # This only places the blame. It never makes a refused entry legal.
        return entry if are_legal(melds) else entry._replace(melds=melds)

    def _likeliest(self, entries: list[Entry]) -> list[Entry]:
        """The legal ones; and of those, any with the right number of cards."""
        if len(entries) == 1:
            return entries
        legal = [entry for entry in entries if self._is_legal(entry)]
        may_miscount = self._misdeal or self._style != "typed"
        counted = [each for each in legal if may_miscount or not self.game.too_many_cards(each)]
        return counted or legal or entries[:1]

    def _is_legal(self, entry: Entry) -> bool:
        return are_legal(entry.melds) and not entry_faults(self.game, entry, misdeal=True)

    def _warn(
        self,
        sentence: _Sentence,
        chosen: Entry,
        cutting: bool,
        result: _Outcome,
        worded: Callable[[Entry], str],
    ) -> None:
        """Try each doubt by itself, and then all together."""
        doubts = {at: each.doubt for at, each in enumerate(sentence) if each.doubt}
        singly = [{at: doubts[at]} for at in islice(doubts, _MOST_DOUBTS)]
        others, warned = {result(chosen)}, []
        for trial in [*singly, doubts] if len(doubts) > 1 else singly:
            changed = [
                Phrase((trial[at].meaning,), typed=each.typed) if at in trial else each
                for at, each in enumerate(sentence)
            ]
            entries: list[Entry] = []
            with suppress(Refusal):
                entries = CardReader(self.game)._entries(changed, cutting)
            legal = list(filter(self._is_legal, entries))
            at, doubt = next(iter(trial.items()))
            if new := [each for each in legal if result(each) not in others]:
                others.add(result(new[0]))
                warned.append((sentence[at].typed, doubt, worded(new[0])))
            elif doubt.insists and not legal and len(trial) == 1:
                warned.append((sentence[at].typed, doubt, ""))
        for typed, doubt, other in warned:
            remedy = f"If that is wrong, type {other}." if other else "Check the cards."
            cause = f"{quoted(typed)} was read as {doubt.read_as}."
            self.warnings.append(Problem(doubt.code, cause, remedy))

    def _sentence(self, melds: str, hand: str) -> _Sentence:
        pieces = re.split("([,;])", melds)
        # In a hand, a comma only keeps words apart.
        texts = [*pieces, "/", re.sub("[,;]", " , ", hand)]
        if self._style == "plain":
            return [Phrase((text,), typed=text) for text in texts]
        stored = self._style == "stored"
        spoken = is_spoken(f"{melds}/{hand}", stored=stored) or any(
            re.fullmatch(ONLY_DIGIT_COUNTS, piece) and len(piece.split()) == 2 for piece in pieces
        )
        sentence, faults = [], Faults()
        for at, text in enumerate(texts):
            with faults:
                sentence += Interpreter(
                    self.game, text, is_meld=at < len(pieces), spoken=spoken, stored=stored
                ).phrases()
        faults.refuse()
        return sentence

    def _entries(self, sentence: _Sentence, cutting: bool) -> list[Entry]:
        slash = [each.typed for each in sentence].index("/")
        faults, pieces = Faults(), []
        for group in _between(";", sentence[:slash]):
            with faults:
                pieces += self._group(group, cutting and self._style != "plain")
        with faults:
            texts = (text.replace(",", " ") for text in _texts(sentence[slash + 1 :]))
            hands = [read_loose_cards(text, self.game) for text in texts]
        faults.refuse()
        if len(hands) > 1:
            hands = [hand for hand in hands if could_be_dealt(self.game.rules, hand)] or hands[:1]
        return self._combined(pieces, hands)

    def _combined(self, pieces: list[list[Melds]], hands: list[Cards]) -> list[Entry]:
        entries = (Entry(tuple(chain(*laid)), hand) for hand in hands for laid in product(*pieces))
        return _at_most(map(self.game.with_suits_inferred, entries))

    def _group(self, phrases: _Sentence, cutting: bool) -> list[list[Melds]]:
        """For each piece between commas, the ways to lay it."""
        faults, pieces = Faults(), []
        for piece in _between(",", phrases):
            with faults:
                pieces.append(self._piece(piece, cutting))
        faults.refuse()
        melds = tuple(meld for ways in pieces for meld in ways[0])
        if len(melds) > 1 and all(len(meld.cards) == 1 and not meld.kind for meld in melds):
            return [self._ways_to_read(written(cards_in(melds)), cutting)]  # 4S,5S,6S
        return pieces

    def _piece(self, phrases: _Sentence, cutting: bool) -> list[Melds]:
        rather = [_meaning(each, each.rather) for each in phrases]
        if rather != phrases and are_legal(read_piece(_texts(rather)[0], self.game)[0]):
            phrases = rather
        # Spaces alone do not show where "three wilds" belongs.
        also_cut = any(re.search(r"(?i)\b(?:wilds|with)\b|wild .*s$", p.typed) for p in phrases)
        texts = _texts(phrases)
        ways = [way for text in texts for way in self._ways_to_read(text, cutting, also_cut)]
        otherwise = [_meaning(each, each.otherwise) for each in phrases]
        if otherwise != phrases and not any(map(are_legal, ways)):
            with suppress(Refusal):
                ways += self._ways_to_read(_texts(otherwise)[0], cutting)
        return list(filter(are_legal, ways)) or ways[:1]

    def _ways_to_read(self, text: str, cutting: bool, also_cut: bool = False) -> list[Melds]:
        ways = read_piece(text, self.game)
        if not cutting or (are_legal(ways[0]) and not (also_cut and len(ways[0]) > 1)):
            return ways
        return self._cuts(read_cards(text, self.game.deck.jokers > 0)) or ways

    def _cuts(self, cards: Cards) -> list[Melds]:
        found = _at_most(cuts(self.game, cards))
        self.has_cut |= bool(found)
        return found


def two_readings(game: Game, text: str, readings: Sequence[Entry]) -> Refusal:
    ways = [_with_score(game, entry) for entry in readings[:_MOST_NAMED]]
    cause = f"{quoted(text.strip())} can be read in {len(readings)} ways that score differently."
    return unreadable("two-readings", cause, f"Type {listed(ways, 'or')}.")


def compact(entry: Entry) -> str:
    """The entry in a form that can be read only one way."""
    melds = ", ".join(written(meld.cards).replace(" ", "") for meld in entry.melds)
    return f"{melds} / {written(entry.hand)}".lstrip() if entry.hand else melds


def read_stored_entry(text: str, game: Game) -> Entry | Unreadable:
    """A ledger's entry. The plain notation comes first, so a stored game never changes."""
    melds_text, _, hand_text = text.partition("/")
    if len(text) <= limits.TEXT_LENGTH and (hand := as_written(hand_text)) is not None:
        pieces = filter(None, melds_text.split(","))
        melds = tuple([game.judge(as_written(piece) or ()) for piece in pieces])
        if are_legal(melds):
            return game.with_suits_inferred(Entry(melds, hand))
    with suppress(Refusal):
        if are_legal((entry := CardReader(game, "plain").entry(text)).melds):
            return entry
    try:
        return CardReader(game, "stored").entry(text)
    except Refusal as refusal:
        return Unreadable(text, refusal.problems)


def _with_score(game: Game, entry: Entry) -> str:
    return f'"{compact(entry)}" for {game.score(entry).total}'


def _distinct(entries: list[Entry], result: _Outcome) -> list[Entry]:
    """Of the entries that come to the same, the one with fewest melds."""
    by_result: dict[object, Entry] = {}
    for entry in sorted(entries, key=lambda entry: len(entry.melds)):
        by_result.setdefault(len(entries) > 1 and result(entry), entry)
    return list(by_result.values())


def _between(sign: str, phrases: _Sentence) -> list[_Sentence]:
    runs = groupby(phrases, key=lambda phrase: phrase.typed == sign)
    return [list(run) for is_sign, run in runs if not is_sign]


def _meaning(phrase: Phrase, meaning: str | None) -> Phrase:
    return phrase if meaning is None else phrase._replace(meanings=(meaning,))


def _texts(phrases: _Sentence) -> list[str]:
    return _at_most(map(" ".join, product(*(phrase.meanings for phrase in phrases))))


def _at_most(readings: Iterable[T]) -> list[T]:
    some = list(islice(readings, _MOST_READINGS + 1))
    if len(some) > _MOST_READINGS:
        remedy = "Type each card, with commas between the melds."
        raise unreadable("two-readings", "These cards can be read in too many ways.", remedy)
    return some
