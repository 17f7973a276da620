import pytest

from tests.programs import Terminal


@pytest.fixture
def terminal():
    opened = []

    def start(arguments, **env):
        opened.append(Terminal(arguments, **env))
        return opened[-1]

    yield start
    for each in opened:
        each.kill()
