from unittest.mock import Mock

import solitaire
from solitaire.dealing import DealRequest
from solitaire_cli.display import Display
from solitaire_cli.prompt.lessons import walk


def walked(start, moves, answers, **options):
    console = Mock(ask=Mock(side_effect=answers), display=Display())
    has_ended = walk(console, start, moves.split(), name="Best", **options)
    return has_ended, [call.args[0] for call in console.ask.call_args_list]


def test_it_steps_on_and_back_and_can_be_left():
    start = solitaire.deal("klondike", 42)
    has_ended, frames = walked(start, "47 d d", ["b", "", "x", "b", "q"])
    assert [frame.game.move_count for frame in frames] == [1, 1, 3, 3, 1]
    assert frames[2].message == "Best, step 2 of 2\nd d: turn the stock" and "'x'" in frames[3].refusal
    assert (has_ended, start.move_count) == (False, 0)


def test_a_move_that_would_show_a_new_card_can_be_told_without_being_made():
    start = solitaire.deal("klondike", 42)

    def ends_play(made, move):
        return start.kind.puzzle_setter.ends_play(start.observe(), [*made, move])

    has_ended, [frame] = walked(start, "47 d", [""], stops_at=ends_play)
    assert has_ended and frame.game.view() == start.view()
    assert "47: 9S onto 10D" in frame.message and "KS" not in frame.message


def test_at_a_real_table_it_stops_at_a_card_that_nobody_named():
    start = DealRequest("klondike", position="qd 2s 4c 9s qh 6s 10d").fulfil().replay.game
    _, [frame] = walked(start, "47 d", [""])
    assert frame.game.move_count == 0 and "is not made" in frame.message
