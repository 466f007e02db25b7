import pytest

pytest.importorskip("gacrux")

from tests.peers import gacrux


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "check", [gacrux.tiebreaks, gacrux.round_robins, gacrux.theirs, gacrux.ours]
)
def test_we_agree_with_fides_reference_program(check, seed):
    assert check(seed) == []
