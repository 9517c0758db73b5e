# The game that Windows made familiar, solved with every card known.
format: 1
game: klondike
seed: '1'
rules: {stock: waste, draw: 3, passes: unlimited, scoring: standard}
player: solver
moves: |
  72 64 21 d d d d wf d d d d d d d wf d d d d
  w7 67 26 52 52 5f w2 w1 w1 41 d d d d d w2 d d d d
  d d d wf d d d d wf w2 12 d d w5 w1 61 wf 2f 2f d
  d d w5 35 31 w6 w1 51 37 73 67 61 6f 5f 1f 75 7f d w5 w3
  d d w3 73 47 24 2f 42 73 d d d w5 wf 7f 3f w5 45 d w5
  wf 2f 1f 2f 1f 3f 2f 5f 1f 3f 5f 2f 1f 3f 5f 2f 3f 1f 5f 2f
  1f 3f 2f 5f 3f 1f 5f 2f 1f 3f 2f 5f 3f 1f 2f 5f
result: {status: won, score: 650, moves: 136}
