"""What the prompt and `solitaire rules` say about Klondike."""

QUICK_HELP = """\
  d   turn the stock       w3  the turned card to pile 3     35  pile 3 to 5
  7h  play that card       wf, 3f  to the foundation         fh5 hearts to 5
  7h8s  7H onto 8S         7h5  7H to pile 5                 7hf 7H home
  auto  send up every card that is safe there.  Several moves fit on a line."""
WINDOWS_TIP = "  The game you may know from Windows is: new --stock waste"

RULES_PAGE = """\
Klondike: build the four foundations up by suit, from ace to king.
Piles build down in alternating colours. A face-up card takes the cards on it
along, only a king fills an empty pile, and an uncovered card turns up itself.
You have lost when no sequence of moves turns up a card, plays a turned card
or brings the foundations to a new high.

  --stock cycle   (default) play the turned cards in order, first card first;
                  the next turn puts the rest under the stock
  --stock waste   as in Windows: only the top card of the waste can be played
  --draw 1|2|3    cards per turn (default 3)
  --passes N      at most N trips through a waste stock (default unlimited)
  --scoring       standard: +10 to a foundation, +5 turned card to a pile,
                  +5 card turned up, -15 off a foundation; a new pass costs
                  100 at draw 1, else 20 from the fifth pass on
                  vegas: start at -52, 5 for each card on the foundations
                  windows: as standard, but never below 0; FILE: its own table

  d    turn the stock (ddd: three times)   35   pile 3 to pile 5
  w3   turned card to pile 3               3f   pile 3 to its foundation
  wf   turned card to its foundation       fh5  hearts foundation to pile 5
  7h   that card to its foundation, or else to the leftmost pile that takes it
  7h8s that card onto 8S; 7h5 to pile 5; 7hf to its foundation
  f5   the one foundation card that fits   auto every safe foundation move"""
