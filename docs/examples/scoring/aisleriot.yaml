# Klondike in Aisleriot, by Jonathan Blandford and the GNOME project, with its default "Single card deals".
# https://gitlab.gnome.org/GNOME/aisleriot at 42b6365a30ecfdf8ede6a3fa562e62f30ef9b4b7
#
# A script played 100 games through the app's own Scheme code, with undos, and won 23. Every score verified.
# So did 100 games under each of its other options, which keep this table:
#   "Three card deals"    draw: 3, passes: unlimited
#   "No redeals"          draw: 1, passes: 1
#   "Unlimited redeals"   draw: 1, passes: unlimited
rules:
  stock: waste
  draw: 1
  passes: 3
  scoring:
    waste_to_foundation: 1
    pile_to_foundation: 1
    foundation_to_pile: -1
