# Solitaire95, by Piotr Bartnik, with standard scoring at draw 1.
# https://github.com/piotrbartnik/solitaire95 at 97465760702512af11f18939b6976e87ce089ea2
#
# A script played 100 games through the app's own code, with undos and the clock, and won 40. Every score verified.
# These are adjustments: the clock (-2 every 10 seconds), the time bonus, an undo that doesn't restore the score,
# and a card that is turned up late.
# The script avoided these, which no table can express:
# - At draw 3, turning the waste over changes the order of its cards.
# - Undoing a turn-over at draw 1 reverses the waste.
# - Each click on a buried face-down card earns 5.
rules:
  stock: waste
  draw: 1
  passes: unlimited
  scoring:
    waste_to_pile: 5
    waste_to_foundation: 10
    pile_to_foundation: 10
    foundation_to_pile: -15
    turn_up: 5
    turn_over: -100
    free_turn_overs: 1
    floor: 0
