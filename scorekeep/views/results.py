"""A round's result in a few lines, to be read aloud."""

from collections.abc import Mapping

from scorekeep.games.game import Game
from scorekeep.model.cards import Cards
from scorekeep.model.english import listed
from scorekeep.referee.rounds import ScoredRound
from scorekeep.referee.standings import Standings
from scorekeep.views.text import Styled, Text
from scorekeep.views.working import marks_in_words


def result_view(standings: Standings) -> Text:
    round_ = standings.rounds[-1]
    text: Text = []
    for name in round_.out_first:
        is_out = name == round_.out
        marks = marks_in_words(round_.working[name])
        facts = ", ".join(filter(None, ["out" if is_out else "", marks]))
        points = f"{round_.scores[name]} ({facts})" if facts else round_.scores[name]
        line = f"{name} {points}, total {standings.totals[name]}"
        text.append(Styled(line, "good" if is_out else "bold"))
    return text


def named_cards_counted(game: Game, round_: ScoredRound) -> str:
    cards = {name: score.cards for name, score in round_.working.items()}
    return who_has_named_cards(game, cards, are_all_known=round_.checked)


def who_has_named_cards(game: Game, cards: Mapping[str, Cards], *, are_all_known: bool) -> str:
    """Who is counted with the cards that have values of their own, such as Mille's Q♠."""
    named = sorted(game.rules.named_cards, key=lambda card: -game.rules.values[card])
    counted = [(name, card) for name, held in cards.items() for card in held]
    holders = {card: [name for name, held in counted if held == card] for card in named}
    if not any(holders.values()):
        nobody = "Nobody had" if are_all_known else "The cards given have no"
        return f"{nobody} {listed(map(str, named), 'or')}."

    def who(names: list[str]) -> str:
        each = [f"{name} twice" if names.count(name) > 1 else name for name in dict.fromkeys(names)]
        return listed(each or ["nobody"])

    return " ".join(f"{card}: {who(names)}." for card, names in holders.items())
