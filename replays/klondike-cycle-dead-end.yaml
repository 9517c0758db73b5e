# A deal that could be won. 'solitaire analyze' finds the move that lost it.
format: 1
game: klondike
seed: '14'
rules: {stock: cycle, draw: 3, passes: unlimited, scoring: standard}
player: bot
moves: |
  d d d d d d d d 65 w3 73 63 d d d d d d d d
  d d d d d d d d d d d d d d w2 d d d d d
  d d d d d d d d d d d d d w4 64 d d w3 d d
  d d d d d d d d d d d d d d d d d w3 53 d
  d d d d d d d d d d d d d d w7 27 d d d w2
  d d d d d d d d d d d w2 42 d d d d d d d
  d d d d d w5 45 wf d d d d d d wf d d d d d
  d d d d d d d d wf d d d d wf d d d d d d
  d d d d wf d d d wf w7 d d d d d d d w6 76 7f
  d d d wf 13 d w1
result: {status: lost, score: 180, moves: 187}
