# Klondike, by Tyler Waters, with Vegas scoring.
# https://github.com/tswaters/klondike at 8df5e539efc710dff5e7b14d9d036eaaacd1048b
#
# A script played 100 games through the app's own code, with undos, and won 15. Every score verified.
# The balance from the last game is an adjustment after move 0.
rules:
  stock: waste
  draw: 3
  passes: 4
  scoring:
    start: -52
    waste_to_foundation: 5
    pile_to_foundation: 5
    foundation_to_pile: -5
