format: 1
game: klondike
seed: '9p6j7t'
rules: {stock: cycle, draw: 3, passes: unlimited, scoring: standard}
moves: |
result: {status: playing, score: 0, moves: 0}
