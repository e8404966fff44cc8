"""An entry's other meanings. Words give a question, and plain notation gives a warning."""

from collections.abc import Callable
from functools import cached_property, partial

from scorekeep.games.game import Game
from scorekeep.model.english import quoted
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.notation import doubts
from scorekeep.notation.choosing import Outcome, either, first_of_each, is_legal, with_score
from scorekeep.notation.cutting import outcome
from scorekeep.notation.doubts import Trial
from scorekeep.notation.forms import is_nothing, read_sentence
from scorekeep.notation.halves import Halves, tidied
from scorekeep.notation.laying import Layer
from scorekeep.notation.phrases import Sentence


class Adviser:
    def __init__(
        self, game: Game, halves: Halves, *, cutting: bool = True, has_hand: bool = True
    ) -> None:
        self._game = game
        self._halves = halves
        self._layer = Layer(game, cutting=cutting)
        self._has_hand = has_hand

    def fair_readings(self, chosen: Entry) -> list[Entry]:
        """The other legal entries that the words could be."""
        of_words = (trial for trial in self._trials if not trial.caution)
        return [entry for trial in of_words for entry in self._fitting(trial, chosen)]

    def warnings(
        self, chosen: Entry, result: Outcome, worded: Callable[[Entry], str]
    ) -> list[Problem]:
        """One for each other meaning of plain notation that comes to something else."""
        warnings = []
        named = {result(chosen)}
        for trial in self._trials:
            if not trial.caution:
                continue
            legal = self._fitting(trial, chosen)
            cause = f"{quoted(trial.typed)} was read as {trial.caution.read_as}."
            if new := [each for each in legal if result(each) not in named]:
                named.add(result(new[0]))
                remedy = f"If that is wrong, type {worded(new[0])}."
                warnings.append(Problem(trial.caution.code, cause, remedy))
            elif trial.caution.insists and not legal:
                warnings.append(Problem(trial.caution.code, cause, "Check the cards."))
        return warnings

    def reworded(self, chosen: Entry) -> list[Entry]:
        """The legal entries that come of taking doubtful words or dashes in another way."""
        return [entry for trial in self._of_wording for entry in self._fitting(trial, chosen)]

    def with_meanings(self, refusal: Refusal, text: str) -> Refusal:
        """The refusal of text that could not be read, with what it is likely to mean."""
        entries = self.reworded(Entry())
        for sentence in doubts.of_strays(self._game, tidied(text)):
            entries += self._legal(sentence)
        *others, last = refusal.problems
        remedy = f"{last.remedy} {self._offer(entries)}".strip()
        return Refusal(*others, last._replace(remedy=remedy))

    def refuse_if_misread(self, illegal: Entry) -> None:
        """If other words would be legal, the fault may be the reading's and not the player's."""
        if offer := self._offer(self.reworded(Entry()) + self.fair_readings(illegal)):
            cause = f"That was read as {illegal}, which cannot be laid."
            raise unreadable("other-reading", cause, offer)

    def refuse_if_miscounted(self, too_many: Entry) -> None:
        """In "JJJ 666 / a king", the card too many is an ace that nobody meant."""
        others = (entry for trial in self._trials for entry in self._fitting(trial, too_many))
        if offer := self._offer([each for each in others if not self._game.too_many_cards(each)]):
            cause = f"That was read as {too_many}, which is too many cards."
            raise unreadable("other-reading", cause, offer)

    @cached_property
    def _trials(self) -> list[Trial]:
        of_phrases = doubts.of_phrases(read_sentence(self._game, *self._halves))
        return [*of_phrases, *self._of_wording]

    @cached_property
    def _of_wording(self) -> list[Trial]:
        return list(doubts.of_wording(self._game, *self._halves))

    def _offer(self, entries: list[Entry]) -> str:
        with_cards = (entry for entry in entries if entry.cards)
        ways = first_of_each(with_cards, partial(outcome, self._game))
        return f"You may mean {either(ways, partial(with_score, self._game))}." if ways else ""

    def _fitting(self, trial: Trial, chosen: Entry) -> list[Entry]:
        return [entry for entry in self._legal(trial.sentence) if trial.fits(entry, chosen)]

    def _legal(self, sentence: Sentence) -> list[Entry]:
        try:
            entries = self._layer.entries(sentence)
        except Refusal:
            return []
        # Any cards at all are legal as a hand, so to move them all there is no useful guess.
        if not is_nothing(self._halves.melds):
            entries = [entry for entry in entries if entry.melds]
        allowed = (entry for entry in entries if self._has_hand or not entry.hand)
        return [entry for entry in allowed if is_legal(self._game, entry)]
