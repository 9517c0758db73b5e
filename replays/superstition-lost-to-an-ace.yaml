# An ace turns for the second time in round 2.
format: 1
game: superstition
seed: '10'
player: bot
moves: |
  2 3 1 4 x1 4 2 1 3
result: {status: lost, score: 10, moves: 9}
