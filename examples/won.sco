# A win of deal 5, made as an example by a program. A model wrote the comments.
scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 5
result: won
---
9h-1  # empties column 6; the kings can wait
5h-3  # the first hidden card
Jc-5
7d-3
9d-4
7h-5
Qd-7
10c-5
2c-1
Ks-6  # of the four kings, this one frees the Jh for the 10h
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
deal  # stuck, so the stock may be dealt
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
Ah-2  # the last run leaves
