# Vegas scoring: the third pass runs out.
format: 1
game: klondike
seed: '1'
rules: {stock: waste, draw: 3, passes: 3, scoring: vegas}
player: bot
moves: |
  72 64 21 d d d d wf d d d d d d d wf d d d d
  w7 67 26 72 d d d d d d d d w1 w1 41
result: {status: lost, score: -42, moves: 35}
