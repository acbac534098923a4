from inspect import signature

import pytest

from wordnet_app.wordnet import rows

MAKERS = [
    rows.entry_row,
    rows.sense_row,
    rows.sense_relation_row,
    rows.synset_row,
    rows.relation_row,
]


@pytest.mark.parametrize("make", MAKERS)
def test_each_value_of_a_row_is_in_the_column_of_its_name(make):
    columns = tuple(signature(make).parameters)
    assert make(**{column: column for column in columns}) == columns
