# One card at a time, with a waste pile.
format: 1
game: klondike
seed: '1'
rules: {stock: waste, draw: 1, passes: unlimited, scoring: standard}
player: bot
moves: |
  d wf 6f d d d d d d d wf d d d d wf d d d d
  d d d d d d d d wf 4f d d d d d d wf 72 d d
  d d wf d d d d wf 3f 36 d d d w7 67 21 32 73 26 52
  w5 d d d d d d d d d d w5 d d w5 15 d d d d
  d d d d d d w1 61 52 5f d d d wf 67 d d d w3 53
  64 6f 5f 4f 75 7f wf d d wf 7f 47 4f fs3 73 7f 3f 3f 2f 3f
  2f w5 d wf 4f wf 2f w2 wf d w1 d d wf w5 3f 2f 1f 3f 2f
  3f 1f 2f 5f 3f 1f 5f 2f 1f 3f 2f 5f 3f 1f 2f 5f
result: {status: won, score: 505, moves: 156}
