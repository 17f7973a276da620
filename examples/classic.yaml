# Made with: scorpion deal --seed 5 --variant classic
scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 5
columns:
  - (Ah 3d 3c) 5h 8h 9d 10h
  - (8s 5c 4s) 6s Jh Ks 6d
  - (2d As 3s) 8d Jc Qd 6h
  - (Qs 9c 5d) 10d 7d 4h 6c
  - 4c Kh Kc 7s 5s Ac Qc
  - 9h 4d 3h Jd Qh 2h Js
  - 2s 2c Kd 7h 8c 10c 9s
stock: Ad 7c 10s
