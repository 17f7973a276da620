# Deal 5 as a player sees it, to show how a real table is typed in: scorpion hint table.yaml
scorpion: 2
rows:
  - ?? ?? ?? ?? 4c 9h 2s
  - ?? ?? ?? ?? Kh 4d 2c
  - ?? ?? ?? ?? Kc 3h Kd
  - 5h 6s 8d 10d 7s Jd 7h
  - 8h Jh Jc 7d 5s Qh 8c
  - 9d Ks Qd 4h Ac 2h 10c
  - 10h 6d 6h 6c Qc Js 9s
