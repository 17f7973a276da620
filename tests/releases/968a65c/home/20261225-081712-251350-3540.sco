scorpion: 1
variant: easy
stock-rule: anytime
seed: 42
date: 2026-12-25
result: playing
seconds: 5
hints: 0
undos: 1
---
2d-7  # ёлка
5d-2
