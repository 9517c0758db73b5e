# One card at a time, with a waste pile.
format: 1
game: klondike
seed: '1'
rules: {stock: waste, draw: 1, passes: unlimited, scoring: standard}
player: bot
moves: |
  d wf 6f d d d d d d d wf d d d d wf d d d d
  d d d d d d d d wf 4f d d d d d d wf 72 d d
  d d d d d d d d d w7 67 21 d d d d d d d d
  d wf 26 52 52 5f d d d d wf d d d d wf 3f 37 36 73
  d d d d w3 53 d d d d d w3 d d d d d d d d
  d d w3 43 41 d d d d d d d d d d d w2 d d d
  d d d d d w2 d d w2 12 71 7f d wf 7f d d wf 7f 7f
  d d d d d w7 67 61 63 6f 5f 3f 3f 2f 3f 2f 3f 4f 2f 3f
  2f 2f d d wf wf d wf d d d wf wf w1 3f 3f 7f 2f 3f 7f
  2f 1f 7f 3f 2f 1f 3f 7f 2f 1f
result: {status: won, score: 365, moves: 190}
