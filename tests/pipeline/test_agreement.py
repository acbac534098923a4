import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.agreement import krippendorff_alpha


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc"))))
def test_alpha_is_one_less_the_observed_over_the_expected_disagreement(pairs):
    answers = [answer for pair in pairs for answer in pair]
    unlike = [one != other for i, one in enumerate(answers) for other in answers[:i]]
    if any(unlike):
        observed, expected = (
            sum(one != other for one, other in pairs) / len(pairs),
            sum(unlike) / len(unlike),
        )
        assert krippendorff_alpha(pairs) == pytest.approx(1 - observed / expected)
    else:
        assert krippendorff_alpha(pairs) is None


def test_alpha_on_a_worked_example():
    """3 of 12 pairs differ; the answers occur 4, 6, 6, 6 and 2 times: 1 - 23 * 6 / (576 - 128)."""
    assert krippendorff_alpha(
        list(zip("aabbdcccedda", "babbbccceddd", strict=True))
    ) == pytest.approx(0.692, abs=5e-4)
