# A loss of deal 5, made as an example by a program. The notes are from scorpion review.
scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 5
result: lost
---
Jc-5
7d-3
9h-1
Kc-6
Qh-5
9d-4  # solver: move 6, 9d-4, threw the game away; 5h-6 would have won
# solver: the win from there: 5h-6 2c-1 10d-6 5d-2 4d-2 9d-2 8c-4 8h-2 7h-2 6h-2 4h-2 Qd-1 Jd-1 6d-3 2h-3 10c-6 Jh-5 5s-2 6s-6 deal 9s-3 9c-6 Qs-5 Ks-4 Js-4 10h-5 8d-1 7c-6 3s-2 2s-2 As-2 Ad-3 Kh-7 3c-5 2d-1 Kd-3 Ac-5 4s-6 5c-7 8s-4 7s-4 Qc-6 6c-6 4c-6 3h-7 3d-3 Ah-7
# solver: why: 9d-4 puts the Jd in the 10d's own tail, out of its reach
# solver: it was a mistake: move 6, 9d-4, gave up 35% of the chance to win that 5h-6 kept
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
