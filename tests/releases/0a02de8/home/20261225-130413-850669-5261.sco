scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 5
date: 2026-12-25
result: won
seconds: 11
hints: 0
undos: 0
---
9h-1
Ks-6
10h-2
8d-1
2s-3
Kc-7
Qh-5
Jc-7
10d-2
7d-1
4d-4
8h-2
5h-7
4h-7
2c-1
9d-4
7h-2
Qd-1
10c-7
6d-4
deal
6c-2
3h-1
5d-1
9s-3
9c-7
Qs-6
Js-6
10s-6
Kh-4
8c-7
6h-2
Jd-1
2h-2
Jh-4
5s-2
6s-7
3s-2
As-2
Ad-3
3c-5
3d-5
2d-5
Ah-4
Ac-5
4s-7
5c-5
8s-6
7s-6
Qc-7
4c-7
