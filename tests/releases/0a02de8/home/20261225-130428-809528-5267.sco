scorpion: 1
variant: classic
stock-rule: when-stuck
columns:
  - (?? ?? 3c) 5h 8h 9d 10h
  - (?? ?? ??) 6s Jh Ks 6d
  - (?? ?? ??) 8d Jc Qd 6h
  - (?? ?? ??) 10d 7d 4h 6c
  - 4c Kh Kc 7s 5s Ac Qc
  - 9h 4d 3h Jd Qh 2h Js
  - 2s 2c Kd 7h 8c 10c 9s
stock: ?? ?? ??
date: 2026-12-25
result: playing
seconds: 1
hints: 1
undos: 0
---
9h-1
5h-3
