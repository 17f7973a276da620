# Made with: scorpion deal --seed 63 --variant hard
scorpion: 2
variant: hard
stock-rule: when-stuck
seed: 63
columns:
  - (10c Qh 2d Qs) 3h As 8c
  - (8s Ks 4h Qc) 6d 2c 4d
  - (5s 9h Qd 7h) 7s Jh 7c
  - (6s 8d 2h 9c) 8h 9d 10d
  - Ad Ah Jc 5c Jd 5d 10s
  - 2s 9s Kh 3s 4s 3d Js
  - 6h 6c 7d Ac 3c 5h 10h
stock: Kd Kc 4c
