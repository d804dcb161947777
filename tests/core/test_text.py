from sbtui.core.text import visible


def test_a_carriage_return_shows_unless_it_ends_a_line():
    assert visible("rm -rf x\rls\r\nnext\r") == "rm -rf x␍ls\nnext"
