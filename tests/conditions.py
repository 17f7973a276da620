"""Conditions that `--where` and a site's filter must answer alike."""

from tests.games import LOSS, WIN, record_text

_KEYS = [
    "player: Zoë Ray\ndate: Sun Jul 09 2023\nround: '1.1'\nreview-accuracy: 0.7",
    "player: ZOE\u0308  ray\ndate: 2026.01.05\nround: '1.10'\nreview-accuracy: 0.695",
    "player: Иван\ndate: 05.01.2026\nround: '2'\nreview-accuracy: 1",
    "player: Strauß\ndate: 2026-06-01T18:30\nround: '10'",
    "date: 03/08/2026",
    "date: 24/12/2026",
    "date: soon",
    "date: Пн, 5 января 2026 г.",
    "player: O'Neil\nround: final\nhints: 2",
]
GAMES = "".join(
    record_text(*([WIN, 5] if number == 1 else [LOSS[:number]]), header=f"{keys}\n")
    for number, keys in enumerate(_KEYS, 1)
)
# Each with the numbers of the games for which it holds.
CONDITIONS = {
    "player=zoë ray": [1, 2],
    "player!=Zoë Ray": [3, 4, 5, 6, 7, 8, 9],
    "player~Ë R": [1, 2],
    "player=STRAUSS": [4],
    "игрок=иван": [3],
    "player=": [5, 6, 7, 8],
    "player=O’Neil": [9],
    "player~’n": [9],
    "round=1.1": [1],
    "round>=2": [3, 4, 9],
    "round<1.5": [1, 2],
    "date>=2026-06-01": [4, 6],
    "date<=2026-06-01": [1, 2, 3, 4, 8],
    "date>2026-06-01T12:00": [4, 6],
    "date=2026-01-05": [2, 3, 8],
    "date!=05.01.2026": [1, 4, 5, 6, 7, 9],
    "date=03/08/2026": [5],
    "date>03/08/2026": [],
    "date<2026": [1],
    "date>=2026-07": [6],
    "accuracy=70": [1],
    "accuracy=70%": [1],
    "accuracy=0.70": [1],
    "accuracy>69.9": [1, 3],
    "точность<0,7": [2],
    "accuracy=69,5%": [2],
    "round<1,5": [1, 2],
    "stock=when stuck": [1, 2, 3, 4, 5, 6, 7, 8, 9],
    "stock!=when_stuck": [],
    "date>2026-06-01 12:00": [4, 6],
    "result=WON": [1],
    "moves=03": [3],
    "score>50": [1],
    "deal=5": [1],
    "file=a.sco": [1, 2, 3, 4, 5, 6, 7, 8, 9],
    "hints=0": [1, 2, 3, 4, 5, 6, 7, 8],
    "game<3": [1, 2],
}
