# Seed 1 with the best score that it allows, which the solver has proven.
format: 1
game: klondike
seed: '1'
rules: {stock: waste, draw: 3, passes: unlimited, scoring: standard}
player: solver
moves: |
  d d d d wf d d d d d d d w4 4f 21 d d w1 wf d
  wf 3f 1f 71 32 64 36 53 w5 d w7 d w5 w2 53 5f 67 52 d d
  d w2 26 w2 62 d d w3 d w6 w1 w7 w7 w4 4f 13 71 67 w7 w6
  d w6 w7 w2 w7 w6 6f 6f 4f 6f 4f 64 6f 5f 4f 75 7f 3f 7f 35
  3f 7f 7f 4f 4f 2f 5f 2f 4f 5f 2f 1f 5f 2f 1f 3f 5f 2f 1f 5f
  3f 1f 2f 3f 5f 2f 1f 3f 5f 1f 2f 3f 5f
result: {status: won, score: 730, moves: 113}
