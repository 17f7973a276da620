scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 42
date: 2026-12-25
result: lost
seconds: 1
hints: 0
undos: 0
---
2d-7
5d-2
8h-4
3h-6
6d-1
9h-2
10h-4
As-3
8s-3
Kc-5
6c-4
deal
Qc-5
7c-1
