from hypothesis import given
from hypothesis import strategies as st

from schweizer.event.file.splices import Splice, inverse, read_spans, spliced


@st.composite
def texts_with_splices(draw):
    """They may touch and overlap, as those of one edit do."""
    text = draw(st.binary(min_size=1, max_size=30))
    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    changes = draw(st.lists(st.tuples(spans, st.binary(max_size=4)), max_size=6))
    return text, [Splice(*span, data) for span, data in changes]


@given(texts_with_splices())
def test_the_inverse_restores_every_byte(case):
    text, splices = case
    edited = b"".join(spliced([text], splices))
    back = inverse(splices, lambda spans: read_spans([text], spans))
    assert b"".join(spliced([edited] if edited else [], back)) == text
