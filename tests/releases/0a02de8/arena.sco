scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 4
result: lost
player: greedy
outcome: lost
---
5h-4
7s-4
5d-3
6s-4
8c-4
10d-6
8h-6
3h-4
4d-3
Kc-5
deal
6d-1

scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 4
result: lost
player: first
outcome: lost
---
5h-4
7s-4
5d-3
8c-7
4d-3
6s-4
10d-3
8h-3
3h-4
Kc-5
deal
6d-1

scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 5
result: lost
player: greedy
outcome: lost
---
5h-3
9h-3
Jc-5
7d-3
9d-4
2c-1
7h-5
Qd-1
10c-5
Kd-6
Ac-1
deal
9s-3
7c-6
6c-6
3h-3
10s-3

scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 5
result: lost
player: first
outcome: lost
---
5h-3
Jc-5
7d-3
9d-4
9h-4
2c-1
7h-5
Qd-1
10c-5
Kd-6
Ac-1
deal
9s-3
7c-6
6c-6
3h-3
10s-3
