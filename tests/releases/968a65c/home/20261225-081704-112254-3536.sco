scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 5
date: 2026-12-25
result: won
seconds: 1
hints: 0
undos: 0
---
9h-1
5h-3
Jc-5
7d-3
9d-4
7h-5
Qd-7
10c-5
2c-1
Ks-6
10h-2
8d-4
2s-3
Kc-7
Qh-5
10d-2
4d-4
8h-2
4h-1
6d-4
deal
6c-2
9s-3
10s-5
3h-1
5d-1
9c-7
Qs-6
8c-7
6h-2
Jd-1
Js-6
2h-2
Jh-5
5s-2
6s-7
3s-2
As-2
Ad-3
Kd-4
Ac-1
4s-7
4c-2
5c-1
8s-6
7s-6
Qc-7
Kh-2
3c-7
2d-1
3d-4
Ah-2
