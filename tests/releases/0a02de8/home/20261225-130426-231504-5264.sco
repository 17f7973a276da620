scorpion: 2
variant: three-blind-mice
stock-rule: reserve
seed: 7
date: 2026-12-25
result: playing
seconds: 0
hints: 1
undos: 0
---
3d-5!  # the first
