import random
from collections import Counter

import pytest

import solitaire
from solitaire.core.cards import NAMES, names
from solitaire.core.search import Limits
from solitaire.games.klondike.solver import stuck_proofs
from solitaire.games.klondike.solver.kernel import ALL_PRUNING, QUICK_PRUNING, Pruning, Search
from solitaire.games.klondike.solver.packing import encode
from solitaire.games.klondike.solver.stuck import (
    Reasoner,
    Wording,
    stuck_card,
    stuck_however_they_lie,
    why_by_seen_cards,
)
from solitaire.games.klondike.solver.verdict import decide
from tests.support.endgames import RULE_FAMILIES, endgame, family_name, needs_speed
from tests.support.stuck_referee import Referee, every_position
from tests.support.unseen import with_unseen_cards_shuffled
from tests.support.vectors import FIXTURES, SCALE, rows


def played_at_random(seed, rules):
    """Careless play, which also brings cards down from the foundations, and stops anywhere."""
    chooser = random.Random(f"{seed} {rules}")
    game = solitaire.deal("klondike", seed, **rules)
    for _ in range(chooser.randrange(150)):
        if moves := game.legal_moves():
            game.apply(chooser.choice(moves))
    return game


def small_lost_positions(rules, wanted):
    """Each with a referee. The search without shortcuts tells whether the brute force has a chance."""
    for seed in range(400 * wanted):
        if seed % 2:
            position = played_at_random(seed, rules).position
        else:
            position = endgame(seed, rules, cards_left=24 + seed % 29)
        is_small = decide(position, Limits(120), Pruning.DEAD_TABLE).verdict == "unwinnable"
        if is_small and (positions := every_position(position, limit=600)):
            yield position, Referee(position, positions)
            if not (wanted := wanted - 1):
                return
    pytest.fail("too few positions were small enough")


def check_every_stuck_card(position, never, referee):
    reasoner = Reasoner(position, never)
    for index, pile in enumerate(reasoner.piles):
        card = reasoner.topmost_stuck(index)
        if card is not None and stuck_proofs.can_be_stuck(pile, card):
            referee.check(Wording(reasoner.reason(card), position.stock, ()).text())


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
def test_every_statement_holds_in_every_position_to_come(rules):
    for position, referee in small_lost_positions(rules, 4 * SCALE):
        never = stuck_proofs.prove(position, Limits())
        check_every_stuck_card(position, never, referee)
        # As if the census had not ended, and only one pile's probe had.
        for pile in Reasoner(position, never).piles:
            check_every_stuck_card(position, stuck_proofs.Never(never.moved.intersection(pile)), referee)
        if found := stuck_card(position, Limits()):
            referee.check(found.text)
            assert all(map(referee.never_moves, found.stuck))
        if text := why_by_seen_cards(position, Limits()):
            referee.check(text)


def test_the_census_finds_just_what_the_rules_engine_reaches():
    for rules in RULE_FAMILIES:
        for position, referee in small_lost_positions(rules, SCALE):
            never, reached = stuck_proofs.prove(position, Limits()), referee.positions
            offered = {card for later in reached for card in later.stock.turned[-1:]}
            home = {card for card in range(52) if any(referee.is_home(later, card) for later in reached)}
            assert never.offered == set(referee.stock(position)) - offered
            assert never.home == set(range(52)) - home


def searched(start, pruning, goal=None):
    search = Search(start.is_cycle, start.draw, pruning, 1 << 26)
    search.load(start.piles, start.stock)
    if goal is not None:
        search.aim_at(goal)
    return search.run(start.state, 30_000), search


@needs_speed
def test_no_shortcut_hides_anything_that_can_happen():
    """These positions are too large for the rules engine, so the search without shortcuts is the judge."""
    goals = Counter()
    for seed in range(300 * SCALE):
        rules = RULE_FAMILIES[seed % len(RULE_FAMILIES)]
        position = (
            played_at_random(seed, rules).position if seed % 3 else endgame(seed, rules, 30 + seed % 23)
        )
        start = encode(position)
        is_won, plain = searched(start, Pruning.DEAD_TABLE)
        if is_won is not False:
            continue
        kings = sum(
            1 << pile[0] for pile in start.piles if pile and not stuck_proofs.can_be_stuck(pile, pile[0])
        )
        _, census = searched(start, QUICK_PRUNING)
        assert (census.ever_home, census.ever_offered) == (plain.ever_home, plain.ever_offered), seed
        assert census.ever_moved | kings == plain.ever_moved | kings, seed
        for card in (card for pile in start.piles for card in pile if not kings >> card & 1):
            moves, _ = searched(start, ALL_PRUNING, card)
            assert moves in (None, bool(plain.ever_moved >> card & 1)), (seed, NAMES[card])
            goals[moves] += 1
    assert min(goals[True], goals[False]) > 200


@needs_speed
def test_stuck_cards_agree_with_another_solver():
    for row in rows("stuck-cards.jsonl")[:: 1 if SCALE > 1 else 3]:
        solution = solitaire.solve(solitaire.deal("klondike", row["seed"], **row["rules"]))
        assert solution.stuck and set(solution.stuck) <= {name for pile in row["never_move"] for name in pile}


@needs_speed
@pytest.mark.parametrize("seed", [918, 11, 42, 167, 238, 463, 569, 595, 844, 917])
def test_the_words(seed, snapshot):
    found = stuck_card(solitaire.deal("klondike", seed, stock="waste").position, Limits(300_000))
    assert [found.text, " ".join(names(found.stuck)), " ".join(names(found.barring))] == snapshot


def test_the_bare_fact_comes_without_a_reason():
    position = solitaire.deal("klondike", 1).position
    reasoner = Reasoner(position, stuck_proofs.Never())
    text = Wording(reasoner.reason(position.down[6][0]), position.stock, ()).text()
    assert text.endswith("can never leave pile 7, whatever is played.")


@needs_speed
def test_a_position_that_can_be_won_has_no_stuck_card():
    for seed in (1, 2, 3):
        game = solitaire.deal("klondike", seed, stock="waste")
        assert stuck_card(game.position, Limits(100_000)) is None
        assert (solitaire.solve(game).why, solitaire.solve(game).stuck) == (None, [])


def test_a_verdict_alone_comes_without_a_reason():
    game = solitaire.deal("klondike", 918, stock="waste")
    assert solitaire.solve(game, goal="verdict").why is None
    for goal in ("win", "moves", "score"):
        assert solitaire.solve(game, goal=goal).stuck == ["QC", "KD", "KH", "TC"]


@needs_speed
def test_the_search_for_a_reason_keeps_to_the_limits():
    game = solitaire.deal("klondike", 42, stock="waste")
    nodes = solitaire.solve(game).nodes
    assert solitaire.solve(game).why
    spent = solitaire.solve(game, max_nodes=nodes)
    assert (spent.verdict, spent.stopped_by, spent.why, spent.stuck) == ("unwinnable", None, None, [])
    assert stuck_card(game.position, Limits(is_time_up=lambda: True)) is None


def test_what_the_seen_cards_prove_does_not_depend_on_the_others():
    chooser, proven = random.Random(0), 0
    for seed in range(80 * SCALE):
        game = played_at_random(seed, RULE_FAMILIES[seed % len(RULE_FAMILIES)])
        text = why_by_seen_cards(game.position, Limits(5000))
        assert text == why_by_seen_cards(with_unseen_cards_shuffled(game, chooser).position, Limits(5000))
        proven += text is not None
    assert 10 < proven < 70 * SCALE


def test_with_unknown_cards_it_says_what_the_others_prove(snapshot):
    game = solitaire.deal("klondike", position=(FIXTURES / "deals/dead-end-unseen.txt").read_text())
    solution = solitaire.solve(game)
    assert [solution.why, " ".join(solution.stuck)] == snapshot


@pytest.mark.parametrize("goal", ["win", "score", "verdict"])
def test_seen_cards_can_prove_a_loss_before_the_dead_end(goal):
    text = (FIXTURES / "deals/dead-end-unseen.txt").read_text()
    # The 2H can still go home.
    text = text.replace("1: 3S", "foundations: AH\n1: 3S 2H").replace("XX XX 7C", "7C")
    game = solitaire.deal("klondike", position=text, scoring="vegas")
    solution = solitaire.solve(game, goal=goal)
    assert (game.status, solution.verdict, solution.proven, solution.goal) == (
        "playing",
        "unwinnable",
        True,
        goal,
    )
    assert (solution.why is None) == (goal == "verdict")


def test_a_last_unknown_card_is_as_good_as_known():
    game = solitaire.deal("klondike", 918, stock="waste")
    layout = game.position
    assert stuck_however_they_lie(layout, layout.down[6][:1], Limits()) == stuck_card(layout, Limits())


def test_an_unknown_card_in_the_waste_is_not_called_face_down():
    text = (FIXTURES / "deals/dead-end-unseen.txt").read_text()
    game = solitaire.deal("klondike", position=text.replace("stock: XX XX 2C", "waste: XX XX 2C\nstock:"))
    assert "Both red sixes are unseen" in solitaire.solve(game).why
