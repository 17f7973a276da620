scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 5
date: 2026-12-29
result: lost
seconds: 4
hints: 0
undos: 0
---
Jc-5
7d-3
9h-1
Kc-6
Qh-5
9d-4
5h-6
7h-6
2c-1
Qd-1
10c-6
deal
6c-2
3h-3
10d-3
4d-4
9s-2
10s-5
8h-3
4h-1
6d-3
