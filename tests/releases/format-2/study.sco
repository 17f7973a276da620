# A study of deal 5, made as an example. A model wrote it, and the solver checked each claim.
scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 5
---
Jc-5
7d-3
9h-1
Kc-6
Qh-5
9d-4??  # from here the game cannot be won
(10d-1! 4d-4 5d-2  # the solver goes on to a win
 )
(5h-6!  # this wins too
 )
5h-6
