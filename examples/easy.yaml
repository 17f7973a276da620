# Made with: scorpion deal --seed 42 --variant easy
scorpion: 2
variant: easy
stock-rule: when-stuck
seed: 42
columns:
  - (5s 10s 5h) 9c Kh 7d 3h
  - (Js 4d 7h) 5c Qd 10h 6d
  - (Ks 2h Jc) Ac 10c 2s 5d
  - (Kd 7s Jd) Jh 9h 2d 6s
  - As 6c Qs 9s 8h 7c Kc
  - Ad 8s 3c 10d 9d 4s 4h
  - 4c Qh 3s 8d 2c 6h 3d
stock: 8c Ah Qc
