"""What the prompt and `solitaire rules` say about Superstition."""

QUICK_HELP = """\
  1 to 4  place the Fate: same rank 3 points, higher 1, lower turns the ace
  k, x13  after a round: keep the pairs, or discard pairs 1 and 3
  The game ends after three rounds, or when an ace has turned twice."""

RULES_PAGE = """\
Superstition, by Albi13 (https://albi13.itch.io/superstition): score as much
as you can in three rounds, with the 24 cards from 2 to 7.

Four aces stand in a cross: 1 north, 2 east, 3 south, 4 west. In each round:
  1. The Hand is filled to ten cards from the Deck and shuffled, face down.
  2. Its first four cards are laid out as Components, one beside each ace.
  3. The next four are Fates. You see one at a time and put it on a free
     Component, for good.
  4. Each pair scores by rank: equal 3, Fate higher 1, Fate lower 0. A lower
     Fate also turns that ace.
  5. Lower pairs leave the game. You may discard others as well; what you keep
     goes back into the Hand.

The game ends after round 3, or after a round in which an ace turns a second
time. Your score stands either way. There is no undo.

  1 to 4   put the Fate on that Component
  k        keep every pair that may be kept
  x13      discard pairs 1 and 3 too"""
