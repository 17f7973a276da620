scorpion: 1
variant: classic
stock-rule: when-stuck
seed: 4
columns:
  - (Ks 3s 6c) 2s 8d 3h Kc
  - (Qc 2c 5c) Qh 4c 7h 2d
  - (3d Ac 6d) 7s 5h 2h 8s
  - (Js Kh 10s) 9s 3c Jh 6h
  - 5d 8c Qs 5s 10c 10d 9h
  - Kd Ah 4d As 10h Jc Jd
  - 6s 9d 4h 8h 7c Qd 9c
stock: 7d 4s Ad
---

scorpion: 1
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
---
classic/when-stuck/AsKh7s.4d3d7d10d/2dKc9s.5h10s7c6d/AhKd7h.4s5s9c2h/2sKs3h.2cJc3cJs/QhQc8dJhQs3s8c/6sAd10cJd9h8h5c/4h4c6h5d9d6c10h/8sQdAc
classic/when-stuck/Jd5hKh.As4h10h8d/2dKd3h.AhAc8hQs/9hKc2s.3c4d2c6c/Jc9sKs.4c7sJh3d/5d5s9d5c3s7d8c/7hAdQd10s10d6d10c/7cQcJsQh4s8s6s/9c2h6h
