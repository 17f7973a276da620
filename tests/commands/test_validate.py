from tests.games import LOSS, WIN, put, record_text


def collection():
    put("games/a.sco", record_text(WIN, 5) + record_text(["2d-1"]) + record_text(LOSS[:2]))
    put("games/more/b.YML", record_text(LOSS) + "scorpion: 1\nseed: 1\nresult: won\n")
    put("games/notes.txt", "not a game")


def test_every_bad_game_is_reported_and_all_are_counted(scorpion):
    collection()
    outcome = scorpion("validate games", status=1)
    assert outcome.out == "5 games: 1 won, 1 lost, 1 playing; 2 errors\n"
    assert outcome.err.count(": error: ") == outcome.err.count("this is game 2") == 2


def test_one_object_for_each_game(scorpion):
    collection()
    first, second, *rest = scorpion("validate games/a.sco --json", status=1).objects
    file = {"file": "games/a.sco"}
    assert first == file | {"game": 1, "valid": True, "status": "won", "moves_made": 52}
    assert (second["valid"], second["error"]["code"]) == (False, "wrong-suit")
    assert [each["game"] for each in rest] == [3]


def test_quiet_prints_nothing_for_good_games(scorpion):
    assert scorpion("validate - --quiet", record_text(LOSS)) == ("", "")


def test_a_missing_file_spoils_no_other(scorpion):
    outcome = scorpion("validate missing.sco -", record_text(LOSS), status=2)
    assert outcome.out.startswith("1 game: 0 won, 1 lost")


def test_an_empty_folder_is_no_success(scorpion):
    assert "holds no file of games" in scorpion("validate .", status=2).err


def test_a_code_page_is_never_guessed(scorpion):
    data = record_text(header="player: Игрок\n").encode("cp1251")
    assert "--encoding" in scorpion("validate -", data, status=1).err
    assert scorpion("validate - --encoding cp1251", data).err == ""
    assert "not utf-8 text" in scorpion("validate - --encoding utf-8", data, status=1).err
