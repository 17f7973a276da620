scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 5
date: 2026-12-29
result: playing
seconds: 1
hints: 0
undos: 1
---
9h-1  # the plan
5h-3!
