import pytest

from pipeline import languages
from pipeline.errors import InputError
from pipeline.languages import notation

SHIPPED = [path.stem for path in languages.FOLDER.glob("[a-z]*.toml")]


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("nob", "nb"),
        ("no", "nb"),
        ("NB_no", "nb"),
        ("gaz", "om"),
        ("orm", "om"),
        ("swe", "sv"),
        ("hr", "hbs"),
    ],
)
def test_a_language_is_found_under_any_of_its_tags(tag, code):
    assert languages.load(tag).code == code


def test_a_language_without_a_file_works_and_takes_edits():
    language = languages.load("abz", {"replacements": [["a", "b"], ["b", "c"], ["ab", "x"]]})
    assert (language.name, language.stop_words) == ("abz", frozenset())
    assert language.normalise("A B AB") == "b c x"


@pytest.mark.parametrize("apostrophe", "'’ʼ‘ʻ`´")
def test_every_way_to_type_the_hudhaa_is_one_letter(apostrophe):
    assert languages.load("om").normalise(f"Re{apostrophe}ee") == "re'ee"


@pytest.mark.parametrize("code", SHIPPED)
def test_shipped_data_is_normalised_and_comes_back_unchanged_from_the_editor(code):
    data, language = languages.shipped(code), languages.load(code)
    assert {language.normalise(word) for word in language.stop_words} == language.stop_words
    assert notation.read_words(" ".join(data["stop_words"])) == data["stop_words"]
    assert notation.read_suffixes(notation.write_suffixes(data["suffixes"])) == data["suffixes"]
    for key in "replacements", "variants":
        assert notation.read_replacements(notation.write_replacements(data[key])) == data[key]


def test_rules_are_read_as_people_type_them():
    typed = "\r\n-S\r\n ies->y  (Plural)\n\n-oota → -a"
    assert notation.read_suffixes(typed) == [
        ["s", "", ""],
        ["ies", "y", "plural"],
        ["oota", "a", ""],
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("-s\n-en -et", "Line 2"),
        ("-", "no ending"),
        ("-s\n" * 11, "10 rules for -s"),
        ("-s\n" * 1001, "1,000 rules"),
    ],
    ids=range(4),
)
def test_a_faulty_rule_is_named(typed, message):
    with pytest.raises(InputError, match=message):
        notation.read_suffixes(typed)
