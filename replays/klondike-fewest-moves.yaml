# Seed 1 in the fewest moves that can win it, which the solver has proven.
format: 1
game: klondike
seed: '1'
rules: {stock: waste, draw: 3, passes: unlimited, scoring: standard}
player: solver
moves: |
  64 21 d d d d wf d d d d d d d wf d d w1 wf d
  wf 3f 1f 71 32 36 53 w5 d w7 67 d w5 w7 53 5f 57 d d d
  w7 26 w2 62 wf 4f d d w3 d w6 13 71 67 w3 w2 w2 wf w7 wf
  d wf 4f 64 6f 5f 4f 75 7f 3f 7f 7f 7f 4f 4f 3f 1f 3f 2f 3f
  2f wf wf 4f 1f 3f 3f 2f 2f 3f 2f wf 1f 1f 5f 1f 5f 1f 3f 5f
  1f 2f 3f 5f
result: {status: won, score: 690, moves: 104}
