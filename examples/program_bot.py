"""The same bot as a program: scorpion arena 'python examples/program_bot.py'"""

import json
import sys

for line in sys.stdin:
    state = json.loads(line)
    if state["status"] != "playing":
        continue  # the end of a game takes no answer
    columns = zip(state["columns"], state["face_down"], strict=True)
    lowest_face_up = {column[down] for column, down in columns if down}
    turning = [move for move in state["legal"] if move.split("-")[0] in lowest_face_up]
    print((turning or state["legal"])[0], flush=True)
