scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 42
date: 2026-12-29
result: playing
seconds: 1
hints: 1
undos: 0
outcome: resigned
---
2d-7
5d-2
8h-4
3h-6
