# A win under the default rules, by following hints.
format: 1
game: klondike
seed: '1'
rules: {stock: cycle, draw: 3, passes: unlimited, scoring: standard}
player: bot
moves: |
  d d d d d d d d 72 64 d d d d d d d w7 67 21
  d d wf d d d d d d d d d d d d d d d d d
  wf 26 72 4f d d d d d wf 4f d d d d d d d d d
  d wf d d d d d wf d d d d d d wf d d d d d
  d d wf d d d d d d d d d d d d wf 3f 32 36 53
  53 5f w1 d d d d d d w2 52 d d d d d d d d d
  d w2 d d d w2 fs2 fs1 51 75 7f d d d w6 d d d d d
  d w6 76 47 14 1f 41 76 d w3 7f d d d d w7 67 65 62 6f
  1f 2f 1f 7f 2f 1f 2f 7f 1f 2f 4f 1f wf w3 d w3 wf 13 7f 2f
  3f 72 7f d wf 2f wf w5 2f 3f 2f 7f 3f 2f 7f 3f 5f 7f 2f 3f
  5f 2f 7f 3f 5f
result: {status: won, score: 675, moves: 205}
