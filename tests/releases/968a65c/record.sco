# Friday
scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 42  # lucky
date: 2026-12-24
result: playing
player: 'No'
size: 1e3
tags: [a, 010, {b: c d}]
notes: |
  первая строка
  second line
---
# the plan
2d-7
5d-2  # frees the 2s
8h-4
