# One card at a time, with a waste pile.
format: 1
game: klondike
seed: '1'
rules: {stock: waste, draw: 1, passes: unlimited, scoring: standard}
player: bot
moves: |
  d wf 6f d d d d d d d wf d d d d wf d d d d
  d d d d d d d d wf 4f d d d d d d wf 72 21 d
  d d d wf d d d d wf 3f 36 32 53 d d w5 d d d d
  d d d d d d d w5 d d d d d d d d d d d w5
  15 71 53 5f d d d d d wf d d d d d d d w1 61 26
  d d d d d w2 62 d d d d d d w1 51 67 64 6f 5f 4f
  75 7f wf d d wf 7f 47 4f fs1 71 7f 1f 1f 3f 1f 3f w5 d wf
  4f 1f wf wf 3f w3 wf d w2 d w5 3f 2f 1f 3f 1f 2f 3f 5f 1f
  2f 5f 3f 2f 1f 3f 5f 1f 2f 3f 5f
result: {status: won, score: 475, moves: 171}
