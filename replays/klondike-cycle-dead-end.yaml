format: 1
game: klondike
seed: '1'
rules: {stock: cycle, draw: 3, passes: unlimited, scoring: standard}
moves: |
  64 21 71 d wf 4f d d d d d d w7 67 d d d wf w4 d
  wf d d d w1 d fh4 4f d 76 wf d d d d w1 41 27 52 d
  52 51 1f d d d d d d d d d d w2 d w2 w2 d w5 w2
  d d wf 1f 1f d d d d d d d d w5 35 w3 37 57 d d
  wf 1f 7f wf w3 47 d d w3 d d 36 73 d d d d d d 36
  d 12 d d 63 d d d d d d d d d d d d d d 27
  d d d d d 71 17 d d d d d d
result: {status: lost, score: 255, moves: 133}
