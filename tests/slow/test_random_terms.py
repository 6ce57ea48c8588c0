from tests.term import play_terms


def test_the_three_rules_hold_in_many_long_terms(new_class, tmp_path):
    play_terms(new_class, tmp_path, terms=40, steps=30)
