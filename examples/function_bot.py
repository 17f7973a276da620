"""A bot as a function: scorpion arena examples/function_bot.py:choose"""


def choose(position):
    """Turn a card up if a move does, and else take the first. None would resign."""
    lowest_face_up = {
        column[down]
        for column, down in zip(position.columns, position.face_down, strict=True)
        if down
    }
    legal = position.legal_moves
    for move in legal:
        if move.card in lowest_face_up:
            return move
    return legal[0]
