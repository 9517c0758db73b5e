# The game of klondike-cycle-win.yaml, entered as it would be with real cards.
format: 2
game: klondike
position: |
  stock: XX*24
  1: 8S
  2: XX 7H
  3: XX*2 5S
  4: XX*3 3H
  5: XX*4 KD
  6: XX*5 2C
  7: XX*6 6C
rules: {stock: cycle, draw: 3, passes: unlimited, scoring: standard}
player: bot
moves: |
  d=ACKS7C d=8C3C2S d=TCAH8H d=9D3SAS d=6S9SJD d=4S5HJH d=QH6D9C d=TS9H2H
  72=KC 64=JC d d d d d d d w7 67=QD 21=JS d d wf d d d d d d d d d d d d
  d d d d d wf 26 72=KH 4f d d d d d wf 4f=5C d d d d d d d d d d wf d d d
  d d wf d d d d d d wf d d d d d d d wf d d d d d d d d d d d d wf 3f=TD
  32=TH 36 53=QC 53=AD 5f=8D w1 d d d d d d w2 52=3D d d d d d d d d d d
  w2 d d d w2 fs2 fs1 51 75=4H 7f=7S d d d w6 d d d d d d w6 76=6H 47=5D
  14 1f 41=7D 76=4C d w3 7f d d d d w7 67=QS 65=4D 62=2D 6f 1f 2f 1f 7f 2f
  1f 2f 7f 1f 2f 4f 1f wf w3 d w3 wf 13 7f 2f 3f 72 7f d wf 2f wf w5 2f 3f
  2f 7f 3f 2f 7f 3f 5f 7f 2f 3f 5f 2f 7f 3f 5f
result: {status: won, score: 675, moves: 205}
