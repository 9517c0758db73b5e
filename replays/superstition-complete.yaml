# All three rounds.
format: 1
game: superstition
seed: '2'
player: bot
moves: |
  1 4 3 2 x2 3 2 1 4 k 1 4 2 3
result: {status: complete, score: 25, moves: 14}
