# A game taken up halfway, with every card known, and finished in few moves.
format: 2
game: klondike
position: |
  foundations: 3C 3H 5S
  turned: 5H JH
  stock: 6D 9C TS 9H KS 7C 8C TC 8H 9D 6S 9S JD
  1: 8S 7H 6C
  2: KC QH JC TD
  3: KD
  4: (7D) (5D) 5C
  5: (3D) (8D) (AD) QC
  6: (2D) (4D) (QS) QD JS TH
  7: (4C) (6H) (7S) (4H) KH
rules: {stock: cycle, draw: 3, passes: unlimited, scoring: standard}
player: solver
moves: |
  w1 d d d d d w5 d w2 w5 w5 15 d w1 61 63 57 5f 52 64
  6f 5f 4f 75 7f 5f d d wf 7f 7f 7f 4f 4f 5f 5f 5f wf d wf
  4f 2f wf wf 2f d wf wf 5f 1f 5f 1f 3f d wf wf 2f 2f 5f 1f
  2f 5f 2f 1f 3f 5f
result: {status: won, score: 500, moves: 66}
