"""Plays a deal by always taking the first legal move: python bot.py [SEED]"""

import json
import subprocess
import sys

seed = sys.argv[1] if len(sys.argv) > 1 else "5"
command = ["scorpion", "play", "--seed", seed, "--json"]
pipe = subprocess.PIPE

with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as game:
    state = json.loads(game.stdout.readline())
    while state.get("status") == "playing":
        print(state["legal"][0], file=game.stdin, flush=True)
        state = json.loads(game.stdout.readline())

if "error" in state:
    sys.exit(state["error"]["message"])
print(f"deal {seed}: {state['status']} after {state['moves_made']} moves")
