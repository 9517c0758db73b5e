# A deal from PySolFC, stored as its deck.
format: 1
game: klondike
deck: |
  5C 7H 2D 5D QC 5H 4C 9H 9S QH 2C 7S AH
  AC 5S JS KD 2S 8C 3C 9C 6C 7D JC 6H 6S
  TH KH TC TS AD 4D QS 3H 3S JH TD KC 8H
  8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS
source: 'pysol:24'
rules: {stock: waste, draw: 3, passes: unlimited, scoring: standard}
player: solver
moves: |
  3f 65 54 42 d wf d d w6 36 3f 73 d d d d w5 d wf wf
  d d wf fd1 51 75 47 64 65 d d w4 d w7 d w5 d d d d
  w3 d w3 w7 d d w4 w4 14 61 76 65 62 w6 46 w2 47 d d d
  w2 w3 23 72 7f 7f 5f 6f 3f 3f 5f 5f 3f 5f 3f 23 2f 73 5f d
  d d d wf w2 d w2 52 5f 6f 3f 6f 3f 6f 3f 6f 3f 2f 6f 3f
  2f 6f 3f 2f 6f 3f 3f wf 2f 6f 3f wf wf 6f 2f 6f 5f 2f 6f 1f
  3f
result: {status: won, score: 680, moves: 121}
