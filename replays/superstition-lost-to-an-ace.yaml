format: 1
game: superstition
seed: '3'
moves: |
  4 3 2 1 x3 1 3 4 2
result: {status: lost, score: 9, moves: 9}
