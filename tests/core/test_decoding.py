import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sbtui.core.decoding import decode, encoding_of
from sbtui.core.errors import SbError

SAVED_AS = [
    ("utf_8", b""),
    ("utf_8", codecs.BOM_UTF8),
    ("utf_16_le", codecs.BOM_UTF16_LE),
    ("utf_16_be", codecs.BOM_UTF16_BE),
    ("cp1252", b""),
]
WESTERN = [
    "",
    "x",
    "é",
    "£5",
    "€",
    "½ cup",
    "Zoë’s “café” – naïve\r\n",
    "charset=koi8-r é",
    "+/v8 é",
    "a " * 9000 + "é",
]


@pytest.mark.parametrize(("codec", "bom"), SAVED_AS)
@pytest.mark.parametrize("text", WESTERN, ids=lambda text: text[:12])
def test_a_note_reads_the_same_however_it_was_saved_and_can_be_saved_so_again(text, codec, bom):
    data = bom + text.encode(codec)
    assert decode(data) == text
    found = encoding_of(data)
    assert found.bom + text.encode(found.codec) == data


# At the start of a file, these two would make another byte order mark.
@settings(max_examples=500)
@given(
    st.text().filter(lambda text: not text.startswith(("\ufeff", "\0"))),
    st.sampled_from(SAVED_AS[:4]),
    st.integers(1, 300),
)
def test_any_unicode_text_reads_exactly(text, saved_as, repeats):
    codec, bom = saved_as
    assert decode(bom + (text * repeats).encode(codec)) == text * repeats


@settings(max_examples=200)
@given(st.lists(st.text("abcé£€’“ñüß½", min_size=1), min_size=1))
def test_windows_text_reads_exactly(words):
    text = " ".join(words) + " é."
    assert decode(text.encode("cp1252")) == text


def test_a_large_file_with_one_accent_near_its_end_reads_exactly():
    text = "plain words\n" * 1_000_000 + "café"
    assert decode(text.encode()) == text
    assert decode(text.encode("cp1252")) == text


def test_bytes_in_no_known_encoding_are_refused():
    with pytest.raises(SbError, match="save it as UTF-8"):
        decode(bytes(range(256)))
