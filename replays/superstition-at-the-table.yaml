# The game of superstition-complete.yaml, entered as it would be with real cards.
format: 2
game: superstition
position: |
  3S 2D 3H 7D 5C
player: bot
moves: |
  1=7H 4=3C 3=6H 2 x2=7D5S4S3S2H 3=5H 2=7H 1=3C 4 k=5C5H4C3C5S 1=3H 4=7D
  2=7C 3
result: {status: complete, score: 25, moves: 14}
