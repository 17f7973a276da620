scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 5
result: won
---
9h-1
Kc-6
Jc-6
Qh-5
7d-3
10d-1
4d-4
5d-2
8c-4
9d-2
8h-2
5h-6
6h-7
4h-7
7h-2
Jd-6
Qd-7
2c-1
6d-3
10c-6
2h-3
Jh-5
5s-2
6s-6
deal
9s-3
9c-6
Qs-5
Kd-4
Ac-1
4s-6
4c-2
Ks-5
Js-5
10h-2
8d-4
7c-1
3s-6
2s-6
As-6
Ad-3
Kh-7
5c-7
7s-2
8s-5
Qc-6
6c-6
3c-6
3h-7
2d-1
3d-4
Ah-7

scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 71234098765432109876
result: playing
---

scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 42
result: lost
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
