scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 42
date: 2026-12-29
result: playing
hints: 1
seconds: 6
undos: 0
---
2d-7
5d-2
