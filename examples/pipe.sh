#!/bin/sh
# Pipes moves into scorpion, and acts on its exit status.
set -u

echo '2d-7 5d-2' | scorpion play --seed 42 --quiet

for seed in 5 42; do
  moves=$(scorpion solve --seed "$seed" --format moves 2>/dev/null)
  case $? in
    0) echo "deal $seed: $(echo "$moves" | scorpion play --seed "$seed" --quiet --expect won)" ;;
    3) echo "deal $seed: cannot be won" ;;
    *) exit 1 ;;
  esac
done
