# Every pair is discarded twice, so the Deck runs out and the last Hand has eight cards.
format: 1
game: superstition
seed: '2'
player: bot
moves: |
  1 4 3 2 x1234 2 3 1 4 x123 1 3 4 2
result: {status: complete, score: 27, moves: 14}
