scorpion: 2
variant: three-blind-mice
stock-rule: reserve
seed: 3
columns:
  - Kc 9d 6h 3d 9s
  - 2d Js Ks Kh 2c
  - Qc Qs 7c 6c 3h
  - 7h 8s Ad 10d 4c
  - 6s 9c 4h 2s Ah
  - 8h Qd As 3c 2h
  - 10h 10c Jd 9h Jc
  - (4d Qh 8d) Kd 5h
  - (7d 10s Ac) 7s 8c
  - (Jh 5d 6d) 3s 4s
stock: 5s 5c
result: won
---
# solver: it can be won in 50 moves (three-blind-mice, stock rule reserve)
2h-3
Ah-3
4h-8
7c-9
8c-5
As-8
Jd-6
10c-6
9c-6
3c-4
5s-5
2c-4
4s-5
6s-9
3s-9
2s-9
3h-8
5c-6
4c-6
Kd-5
8s-1
6h-4
8d-1
Qh-2
Js-3
Ad-2
9h-7
7s-4
10d-6
3d-8
9d-6
Ac-7
Qc-1
5h-4
9s-9
2d-8
Qd-5
7h-6
Kh-2
Ks-3
10s-1
Qs-3
Jc-1
6d-9
7d-5
5d-5
8h-7
4d-5
10h-10
Jh-2
