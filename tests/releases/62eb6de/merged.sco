scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 5
result: lost
player: Ann
review-accuracy: '0.5'
review-slips: 2
review-cause: mistake
review-losing-move: 6
---
# [%chance 0.34]
Jc-5!  # my own words
(5h-3 9h-3)
7d-3
9h-1
Kc-6?  # [%chance 0.24] [%mark ?]
(5h-5  # [%plan 1] The better plan.
 )
# [%cost 0.25] It gives up 25% of the chance to win that 5h-5 keeps.
# [%lesson Kc 5h Ks Jh] Kc-6 fills the last empty column, though the Ks needs one to free the Jh for the 10h; better is 5h-5, which turns up a card with a column still empty.
Qh-5
9d-4?  # [%chance 0.16] [%mark ?]
(5h-6  # [%chance 0.17]
 # [%verdict] There was no losing move: the game can still be won.
 # [%ends 24f3e2ec] [%player Bob] a game ends here (player: Bob; outcome: resigned; review-slips: 1)
 )
(5h-6  # [%plan 1] The better plan.
 )
(5h-6 2c-1 10d-6 5d-2 4d-2 9d-2 8c-4 8h-2 7h-2 6h-2 4h-2 Qd-1 Jd-1 6d-3 2h-3
 10c-6 Jh-5 5s-2 6s-6 deal 9s-3 9c-6 Qs-5 Ks-4 Js-4 10h-5 8d-1 7c-6 3s-2 2s-2
 As-2 Ad-3 Kh-7 3c-5 2d-1 Kd-3 Ac-5 4s-6 5c-7 8s-4 7s-4 Qc-6 6c-6 4c-6 3h-7
 3d-3 Ah-7  # [%win 47] The win.
 )
# [%cost 0.32] It gives up 32% of the chance to win that 5h-6 keeps.
# [%lesson 9d 5h 10d Jd] 9d-4 puts the Jd in the 10d's own tail, out of its reach; better is 5h-6, which turns up a card without burying the Jd.
# [%verdict] Move 6, 9d-4, was the losing move; 5h-6 would have won.
5h-6  # [%chance 0.068]
7h-6
2c-1
Qd-1
10c-6
deal  # [%chance 0.0088]
6c-2
3h-3
10d-3  # [%chance 0]
4d-4
9s-2
10s-5
8h-3
4h-1
6d-3
# [%verdict] It was a mistake: move 6, 9d-4, gave up 32% of the chance to win that 5h-6 kept.
