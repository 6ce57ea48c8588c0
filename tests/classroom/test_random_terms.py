from tests.term import play_terms


def test_the_three_rules_hold_in_a_few_short_terms(new_class, tmp_path):
    play_terms(new_class, tmp_path, terms=5, steps=12)
