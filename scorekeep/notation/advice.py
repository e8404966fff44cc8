"""Warnings and refusals that name an entry's other meanings, as entries to type back."""

from collections.abc import Callable
from functools import partial

from scorekeep.games.game import Game
from scorekeep.model.english import quoted
from scorekeep.model.melds import Entry
from scorekeep.model.problems import Problem, Refusal, unreadable
from scorekeep.notation import doubts
from scorekeep.notation.choosing import Outcome, either, first_of_each, is_legal, with_score
from scorekeep.notation.cutting import outcome
from scorekeep.notation.doubts import Trial
from scorekeep.notation.forms import read_sentence
from scorekeep.notation.halves import Halves, splits, tidied
from scorekeep.notation.laying import Layer
from scorekeep.notation.phrases import Sentence


class Adviser:
    def __init__(self, game: Game, *, cutting: bool = True, has_hand: bool = True) -> None:
        self._game = game
        self._layer = Layer(game, cutting=cutting)
        self._has_hand = has_hand

    def warnings(
        self, halves: Halves, chosen: Entry, result: Outcome, worded: Callable[[Entry], str]
    ) -> list[Problem]:
        """One for each less likely meaning that is legal and comes to something else."""
        warnings = []
        named = {result(chosen)}
        of_phrases = doubts.of_phrases(read_sentence(self._game, *halves))
        for trial in (*of_phrases, *doubts.of_wording(self._game, *halves)):
            legal = self._fitting(trial, chosen)
            cause = f"{quoted(trial.typed)} was read as {trial.doubt.read_as}."
            if new := [each for each in legal if result(each) not in named]:
                named.add(result(new[0]))
                remedy = f"If that is wrong, type {worded(new[0])}."
                warnings.append(Problem(trial.doubt.code, cause, remedy))
            elif trial.doubt.insists and not legal:
                warnings.append(Problem(trial.doubt.code, cause, "Check the cards."))
        return warnings

    def reworded(self, halves: Halves, chosen: Entry) -> list[Entry]:
        """The legal entries that come of taking the doubtful words in another way."""
        trials = doubts.of_wording(self._game, *halves)
        return [entry for trial in trials for entry in self._fitting(trial, chosen)]

    def with_meanings(self, refusal: Refusal, text: str) -> Refusal:
        """The refusal of text that could not be read, with what it is likely to mean."""
        entries = self.reworded(splits(text)[0], Entry())
        for sentence in doubts.of_strays(self._game, tidied(text)):
            entries += self._legal(sentence)
        *others, last = refusal.problems
        remedy = f"{last.remedy} {self._offer(entries)}".strip()
        return Refusal(*others, last._replace(remedy=remedy))

    def refuse_if_misread(self, halves: Halves, illegal: Entry) -> None:
        """If other words would be legal, the fault may be the reading's and not the player's."""
        if offer := self._offer(self.reworded(halves, illegal)):
            cause = f"That was read as {illegal}, which cannot be laid."
            raise unreadable("other-reading", cause, offer)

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
        allowed = (entry for entry in entries if self._has_hand or not entry.hand)
        return [entry for entry in allowed if is_legal(self._game, entry)]
