# Klondike, by Tyler Waters, with regular scoring.
# https://github.com/tswaters/klondike at 8df5e539efc710dff5e7b14d9d036eaaacd1048b
#
# A script played 100 games through the app's own code, with undos, and won 33. Every score verified.
# Cards are turned up by hand, so one that is turned up late needs adjustments.
# The script avoided these, which no table can express:
# - Each click on a buried face-down card earns 5.
# - A covered face-up card can go to its foundation, with the cards on it.
rules:
  stock: waste
  draw: 3
  passes: unlimited
  scoring:
    waste_to_pile: 5
    waste_to_foundation: 5
    pile_to_foundation: 10
    foundation_to_pile: -10
    turn_up: 5
