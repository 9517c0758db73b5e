"""Exact chances, against another program's answers and against a search by the rules engine."""

import json
import random
from functools import cache
from itertools import permutations
from statistics import fmean

import pytest

import solitaire
from solitaire.core.cards import NAMES
from solitaire.core.game import position_of
from solitaire.games.klondike.coach.planning.planner import Planner
from solitaire.games.klondike.real_cards.arrangement import Arrangement
from solitaire.games.klondike.real_cards.writing import position_text
from solitaire.services.analysis.coaching import play_by_hints
from tests.support.endgames import RULE_FAMILIES, endgame, family_name, identity, needs_speed
from tests.support.vectors import FIXTURES, SCALE

pytestmark = needs_speed
ENDGAMES = list(map(json.loads, (FIXTURES / "vectors" / "endgames.jsonl").read_text().splitlines()))


def unseen_game(vector):
    return solitaire.deal("klondike", position=vector["position"], stock="waste")


def every_layout(vector):
    unknown = [NAMES[card] for card in sorted(position_of(unseen_game(vector)).unknown)]
    for order in permutations(unknown):
        text = vector["position"]
        for name in order:
            text = text.replace("XX", f"({name})", 1)
        yield solitaire.deal("klondike", position=text, stock="waste")


def test_with_four_unseen_cards_the_chance_is_exact():
    for vector in ENDGAMES:
        advice = solitaire.hint(unseen_game(vector))
        assert advice.exact and advice.win_chance == pytest.approx(vector["win_chance"], abs=1e-5)
        assert all(choice.exact and choice.win_chance <= advice.win_chance for choice in advice.choices)
        equals = [choice for choice in advice.choices if choice.win_chance == advice.win_chance]
        assert len(equals[0].moves) == min(len(choice.moves) for choice in equals)


@pytest.mark.parametrize("vector", ENDGAMES[:: max(1, 22 // SCALE)])
def test_following_hints_wins_every_layout_that_the_best_play_wins(vector):
    wins = 0
    for game in every_layout(vector):
        play_by_hints(game)
        wins += game.status == "won"
    assert wins == round(24 * vector["win_chance"])


def test_a_review_charges_each_move_exactly_what_it_gave_up():
    losses = []
    for vector in ENDGAMES[:: max(1, 5 // SCALE)]:
        start = next(every_layout(vector))
        for move, chance in vector["after"].items():
            game = start.copy()
            game.apply(move)
            review, loss = solitaire.analyze(game, max_nodes=1), vector["win_chance"] - chance
            assert review.cost == pytest.approx(loss, abs=1e-5)
            assert [mistake.move for mistake in review.mistakes] == ([1] if loss > 0.04 else [])
            losses.append(loss)
    assert max(losses) > 0.1 and min(losses) == 0


class TooLargeError(Exception):
    pass


def chance_by_the_rules(start, limit):
    """Tries every legal move, and every card that each may show. Stand-ins fill the unseen places."""
    positions_met = 0
    known = {}

    def best(position):
        nonlocal positions_met
        key = identity(position), position.stock.never_turned, frozenset(position.unseen())
        if key in known:
            return known[key]
        most, met, pending = 0, {identity(position)}, [position]
        while pending and most < 1:
            before = pending.pop()
            if before.total == 52:
                most = 1
            if (positions_met := positions_met + 1) > limit:
                raise TooLargeError
            for move in sorted(before.legal_moves(), key=lambda move: (move[-1] == "f", move[0] != "f")):
                after = before.copy()
                after.apply(move)
                if shown := sorted(set(before.unseen()).difference(after.unseen())):
                    most = max(most, mean_over_cards(after, shown))
                elif identity(after) not in met:
                    met.add(identity(after))
                    pending.append(after)
        known[key] = most
        return most

    def mean_over_cards(position, shown):
        hidden = sorted([*shown, *position.unseen()])
        chances = []
        for cards in permutations(hidden, len(shown)):
            others = [card for card in hidden if card not in cards]
            names = dict(zip([*shown, *position.unseen()], [*cards, *others], strict=True))
            twin = position.copy()
            for heap in (*twin.down, *twin.up, twin.stock.face_down, twin.stock.turned):
                heap[:] = [names.get(card, card) for card in heap]
            chances.append(best(twin))
        return fmean(chances)

    return best(start)


@cache
def late_positions():
    """With a few cards unseen, some of them in the stock, under every family of rules."""
    found = []
    for rules in RULE_FAMILIES:
        for seed in range(60 * SCALE):
            position = endgame(seed, rules, cards_left=random.Random(seed).randint(12, 17))
            position.stock.never_turned = min(position.stock.never_turned, len(position.stock.face_down))
            if len(position.unseen()) <= 5:
                found.append(position)
    return found


def test_the_exact_chance_is_that_of_the_rules_engine():
    compared = []
    doubtful = [position for position in late_positions() if 0 < Planner(position, 1).worth < 1]
    for position in doubtful[: 14 * SCALE] + late_positions()[:: 12 // SCALE + 1]:
        try:
            expected = chance_by_the_rules(position, limit=2500)
        except TooLargeError:
            continue
        planner = Planner(position, 1)
        assert planner.is_exact and planner.worth == pytest.approx(expected)
        compared.append((expected, position.stock.never_turned))
    assert sum(0 < chance < 1 for chance, _ in compared) >= 3 and any(unseen for _, unseen in compared)


@pytest.mark.parametrize("rules", [{"scoring": "vegas"}, {"draw": 1, "passes": 1}], ids=family_name)
def test_the_exact_figure_is_the_mean_of_what_following_hints_brings(rules):
    differed = 0
    for seed in range(12 * SCALE):
        position = endgame(seed, rules, cards_left=15)
        position.stock.never_turned = 0
        unseen = position.unseen()
        if not 2 <= len(unseen) <= 3:
            continue
        outcomes = []
        for order in permutations(unseen):
            arrangement = Arrangement.of(position).renamed(dict(zip(unseen, order, strict=True)))
            game = solitaire.deal("klondike", position=position_text(arrangement, is_cycle=False), **rules)
            advice = solitaire.hint(game.observe())
            play_by_hints(game)
            outcomes.append(game.score if advice.win_chance is None else game.status == "won")
        figure = advice.expected_score if advice.win_chance is None else advice.win_chance
        assert advice.exact and figure == pytest.approx(fmean(outcomes), abs=1e-5)
        differed += len(set(outcomes)) > 1
    assert differed
