scorpion: 1
variant: hard
stock-rule: when-stuck
seed: 31999
columns:
  - (Jd Jc 8d 6c) 2s 10d 9s
  - (Jh Ac 6h Qc) 8s 10s 2c
  - (Ad 10h Ah Js) 3c 3h Kd
  - (Qh As 7h 9c) 7d 4s 9h
  - Kh 8h 7c 3d 5h Kc Ks
  - 6s 9d 5d 5c 8c 10c 5s
  - 6d 2h 7s 4c 4h 4d Qs
stock: 2d Qd 3s
---

scorpion: 1
variant: hard
stock-rule: when-stuck
seed: 32000
columns:
  - (7s 10h 9c 9h) Ad Jh 2d
  - (4d Jc 2s Kd) Qh 10d 5d
  - (Js 3c 4h Qd) 10c 3s Ks
  - (8d 2c 6s 6h) 4c 7h Qc
  - 6d 5s 8s 7d Ah 8c Kh
  - 3h 9d 9s 5h Jd 6c 5c
  - 3d Ac 10s Qs 4s 2h 7c
stock: 8h Kc As
