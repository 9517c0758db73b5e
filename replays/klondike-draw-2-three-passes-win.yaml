# A win within a pass limit.
format: 1
game: klondike
seed: '1'
rules: {stock: waste, draw: 2, passes: 3, scoring: standard}
player: solver
moves: |
  72 64 21 d d d d wf d d wf d d d d d d wf d d
  d d wf d d wf d d wf 3f 36 32 53 53 5f w3 w6 56 45 4f
  d d d w3 w2 d w3 13 d d w1 wf 5f d d d d w3 wf d
  w7 67 61 w6 21 72 67 64 6f 5f 4f 75 7f 7f 47 4f d wf 4f 2f
  wf w1 fs1 71 w5 wf 3f 7f 1f 1f 1f 3f 3f 1f 3f 2f w3 wf 3f 1f
  3f 2f 1f 5f 3f 2f 1f 3f 5f 1f 2f 3f 5f 2f 1f 3f 5f
result: {status: won, score: 680, moves: 117}
