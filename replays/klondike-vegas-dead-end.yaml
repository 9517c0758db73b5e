format: 1
game: klondike
seed: '9'
rules: {stock: waste, draw: 3, passes: 3, scoring: vegas}
moves: |
  d w1 14 d w5 d w4 54 52 d d d w5 w6 d d d d w2 52
  51 35 3f 63 d d w5 wf w2 45 d w1 d d w7 wf 27 d d d
  d w5 d wf 7f fd3 w2 3f 2f w5 5f d 54 34 3f 27 53 fh4 4f fh4
  4f 32 fh4 4f 23 fh4 4f 43 fh3 3f 12 76 7f 67 46 61 6f 76 62 6f
  3f 2f 3f 7f 2f 15 3f 45 wf 3f 2f 2f 4f 3f 2f 7f 26 51 62 15
  35 56 35 61 54 23 16 61 42 36 14 65 51 43 14 41 26 34 63 fs7
  7f 15 43 56 62 41 14 fc7 7f 45 54 26 31 15 52 24 61 fs1 1f 16
  25 fs7 7f fc6 6f 62 46 23 51 35 fc7 7f 61 fc5 5f 14 fc7 7f 61 fc5
  5f 41 42 fs5 5f 12 fs7 7f 54 25 53 fs7 7f 32 23 45 52 14 25 42
  fc7 7f 56 fc7 7f 24 fc7 7f fs7 7f 35 63 fc7 7f 54 31 13 45 32 fs7
  7f fc7 7f 21 53 fs1 1f 32 fc7 7f fs1 1f 45 25 13 31 54 26 65 42
  53 35 56 fc1 1f 23 15 51 fc7 7f 36 fs1 1f 62 25 12 51 15 fc2 2f
  fc7 51 7f fs7 7f fs7 7f 34 43 36 23 14 fs3 3f 45 51 fs3 3f 34 fc4
  4f fc7 7f 42 fs7 7f 64 26 fs6 6f 63 fc3 3f 45 fc3 3f 52 25 fs3 3f
  fc3 3f fs3 3f 16 54 65 fs3 3f 36 53 32 24 65 46 63 54 21 46 32
  65 fc5 5f 13 51 fc1 1f 24 35 42 53 15 31 fc7 7f 53 21 16 fs7 7f
  65 34 46 51 12 fc7 7f 15 21 62 fc2 2f 24 15 42 fc7 7f 53 24 fc7
  7f fc7 7f 42 fs2 2f fc7 7f 14 31 13 26 fc6 6f fc7 7f 61 35 12 fc2
  2f 41 fc2 2f fc7 7f fc7 7f fs7 7f fc2 2f 23 16 52 fs7 7f 61 35 16
  fc7 7f 51 64 fs7 7f 26 13 62 35 53 25 fs3 3f 54 41 fc3 3f 16 34
result: {status: lost, score: 73, moves: 400}
