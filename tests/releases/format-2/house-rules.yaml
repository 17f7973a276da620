scorpion: 2
variant: classic,face-down=2222000,runs=stay
stock-rule: anytime
columns:
  - (Ah 3d) 3c 2c Ac
  - Kh Qh Jh Ks Qs Js 10s 9s 8s 7s 6s 5s 4s 3s 8d 7d 6d 5d 4d
  - 2d Ad
  - Kd Qd Jd 10d 9d 10h 9h 8h 7h 6h 5h 4h 3h 2h
  - ""
  - Kc Qc Jc 10c 9c 8c 7c 6c 5c 4c
  - 2s As
stock: ""
from: deal 5 after 45 moves
