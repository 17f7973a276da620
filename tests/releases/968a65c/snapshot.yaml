scorpion: 1
variant: classic
stock-rule: when-stuck
columns:
  - (Ah 3d) 3c 2c Ac Qc Jc 10c 9c 8c 7c 6c 5c 4c Kh Qh Jh 10h 9h 8h 7h 6h 5h 4h 3h 2h
  - 8s
  - 2d Ad
  - Kd Qd Jd 10d 9d 8d 7d 6d 5d 4d
  - ""
  - Ks Qs Js 10s 9s
  - Kc 7s 6s 5s 4s 3s 2s As
stock: ""
from: deal 5 after 44 moves
