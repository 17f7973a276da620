scorpion: 2
variant: classic
stock-rule: when-stuck
seed: ms4294967296
columns:
  - (10s 6d 5h) Jd 7s 2d Ah
  - (5s 3s 4c) 2c As 10c Qc
  - (2s Qd Kc) Qs 4s 6c 7h
  - (10d 7c 3d) 4h Js Ks 9d
  - 3c 7d 9c 9s 9h 8h Kd
  - Ad 8s 8c 8d 2h 3h Ac
  - Jc 5d 10h 5c 6s 6h 4d
stock: Kh Jh Qh
