"""Games and layouts that many tests use."""

import io
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

from notation import Layout, StockRule, Variant, parse_games, read_games
from notation.cards import RUNS
from scorpion_cli import Game, Position, solve

# Classic deal 42, played to a loss. Column 5 is empty after nine moves, and the twelfth is `deal`.
LOSS = "2d-7 5d-2 8h-4 3h-6 6d-1 9h-2 10h-4 As-3 8s-3 Kc-5 6c-4 deal Qc-5 7c-1".split()
# Classic deal 5, won.
WIN = """9h-1 5h-3 Jc-5 7d-3 9d-4 7h-5 Qd-7 10c-5 2c-1 Ks-6 10h-2 8d-4 2s-3 Kc-7 Qh-5 10d-2 4d-4
    8h-2 4h-1 6d-4 deal 6c-2 9s-3 10s-5 3h-1 5d-1 9c-7 Qs-6 8c-7 6h-2 Jd-1 Js-6 2h-2 Jh-5 5s-2 6s-7
    3s-2 As-2 Ad-3 Kd-4 Ac-1 4s-7 4c-2 5c-1 8s-6 7s-6 Qc-7 Kh-2 3c-7 2d-1 3d-4 Ah-2""".split()
# Classic deal 5, thrown away at move 6, where only 10d-1 and 5h-6 win.
BLUNDER = """Jc-5 7d-3 9h-1 Kc-6 Qh-5 9d-4 5h-6 7h-6 2c-1 Qd-1 10c-6 deal 6c-2 3h-3 10d-3 4d-4 9s-2
    10s-5 8h-3 4h-1 6d-3""".split()
DEAL_42 = [
    "(5s 10s 5h) 9c Kh 7d 3h",
    "(Js 4d 7h) 5c Qd 10h 6d",
    "(Ks 2h Jc) Ac 10c 2s 5d",
    "(Kd 7s Jd) Jh 9h 2d 6s",
    "As 6c Qs 9s 8h 7c Kc",
    "Ad 8s 3c 10d 9d 4s 4h",
    "4c Qh 3s 8d 2c 6h 3d",
]
STOCK_42 = "8c Ah Qc"
VIEW_42 = [f"(?? ?? ??){column.split(')')[1]}" for column in DEAL_42[:4]] + DEAL_42[4:]
# Each kind of table, with each kind of empty column, of run and of stock.
VARIANTS = "classic easy classic,runs=stay easy,runs=stay three-blind-mice".split()
RULES = [(Variant(variant), stock_rule) for variant in VARIANTS for stock_rule in StockRule]


def run(first, last=None):
    """The cards of one suit from `first` down to `last`, or to the ace."""
    cards = RUNS[first[-1]]
    return " ".join(cards[cards.index(first) : cards.index(last or cards[-1]) + 1])


# No two of these 39 cards fold into a run.
LONGEST_COLUMN = [
    " ".join(card for cards in zip(*map(RUNS.get, "cdh"), strict=True) for card in cards),
    f"(As 3s 5s) {run('Ks', '8s')}",
    "7s",
    "6s",
    "4s",
    "2s",
]


def record_text(moves=(), seed=42, header=""):
    return f"scorpion: 1\nseed: {seed}\n{header}---\n" + "".join(f"{move}\n" for move in moves)


def layout_text(columns=DEAL_42, stock="", variant="classic", stock_rule="when-stuck"):
    lines = "".join(f'  - "{column}"\n' for column in [*columns, *[""] * (7 - len(columns))])
    rules = f"variant: {variant}\nstock-rule: {stock_rule}\n"
    return f'scorpion: 1\n{rules}columns:\n{lines}stock: "{stock}"\n'


def table(*columns, **rest):
    return Game.from_record(read_one(layout_text(columns, **rest)))


def played(moves, seed=42, *rules):
    game = Game.from_seed(seed, *rules)
    for move in moves:
        game.play(move)
    return game


@cache
def winning_moves(seed):
    return written(solve(Game.from_seed(seed).position).moves)


def read_one(content):
    is_text = isinstance(content, str)
    (record,) = parse_games(content) if is_text else read_games(io.BytesIO(content))
    return record


def written(moves):
    return [str(move) for move in moves]


def put(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def random_game(random, variant, stock_rule, most_moves=60):
    game = Game.from_seed(random.randrange(64_000), variant, stock_rule)
    for _ in range(random.randrange(most_moves)):
        if legal := game.position.legal_moves:
            game.play(random.choice(legal))
    return game


def random_table(random, variant, stock_rule):
    """Runs cut into pieces and stacked at random: unlike a deal, this is often near a win."""
    chance_of_cut = random.choice((0.15, 0.25, 0.4, 0.8))
    rules = Variant(variant).rules
    sizes = range(rules.stock_size + 1) if stock_rule == "reserve" else (0, rules.stock_size)
    pieces = []
    for suit in random.sample("cdhs", random.choice((1, 2, 2, 3, 4))):
        for card in RUNS[suit]:
            if card.builds_on is None or random.random() < chance_of_cut:
                pieces.append([])
            pieces[-1].append(card)
    stock = [
        random.choice([piece for piece in pieces if piece]).pop(random.choice((0, -1)))
        for _ in range(random.choice(sizes))
    ]
    random.shuffle(pieces)
    columns = [()] * rules.columns
    used = random.sample(range(rules.columns), rules.columns - random.choice((4, 2, 1, 0, 0, 0)))
    for index, piece in enumerate(pieces):
        columns[used[index] if index < len(used) else random.choice(used)] += tuple(piece)
    down = [random.randrange(len(c[:4])) if c and random.random() < 0.4 else 0 for c in columns]
    return Position.from_layout(
        Layout(tuple(columns), tuple(down), tuple(stock)), variant, stock_rule
    )


@st.composite
def variants(draw):
    base = draw(st.sampled_from(Variant))
    digits = st.text(
        "".join(map(str, range(base.rules.rows))),
        min_size=base.rules.columns,
        max_size=base.rules.columns,
    )
    choices = (
        digits.map("face-down={}".format),
        st.sampled_from(["empty=any", "empty=king"]),
        st.just("runs=stay"),
    )
    return Variant.read(",".join([base, *(draw(each) for each in choices if draw(st.booleans()))]))


def _drawn(make):
    return st.builds(make, st.randoms(use_true_random=True), variants(), st.sampled_from(StockRule))


games = _drawn(random_game)
positions = games.map(lambda game: game.position) | _drawn(random_table)
