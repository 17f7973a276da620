"""A bot as a program: scorpion arena 'python examples/program_bot.py'

It turns a card up if a move does, and else takes the first move, as function_bot.py does.
"""

import json
import sys

for line in sys.stdin:
    state = json.loads(line)
    if state["status"] != "playing":
        # The end of a game takes no answer.
        continue
    columns = zip(state["columns"], state["face_down"], strict=True)
    lowest_face_up = {column[down] for column, down in columns if down}
    turning = [move for move in state["legal"] if move.split("-")[0] in lowest_face_up]
    move = turning[0] if turning else state["legal"][0]
    print(move, flush=True)
