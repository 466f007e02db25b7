import pytest

from schweizer import InputError
from schweizer.formats.encoding import code_page, decode, encode


@pytest.mark.parametrize(
    "text", ["Zoë\rMüller\r", "CITTÀ", "CITTÀ\n", "À€", "ÿþ!", "Zoë\r\n\x1a", "O’Neill – Šimon"]
)
def test_with_no_code_page_named_it_is_windows_1252_whatever_else_it_could_be(text):
    assert decode(text.encode("cp1252")).text == text


def test_bytes_that_windows_1252_lacks_come_back_as_they_were():
    data = "Šťastný".encode("cp1250")
    assert encode(*decode(data)) == data


def test_a_named_code_page_leaves_utf_8_alone():
    assert decode("Łęcki".encode("cp1250"), "cp1250") == ("Łęcki", "cp1250")
    assert decode("Łęcki".encode(), "cp1250") == ("Łęcki", "utf-8")


def test_what_a_code_page_lacks_is_written_in_utf_8():
    assert encode("Zoë 王", "cp1252") == "Zoë 王".encode()


@pytest.mark.parametrize(
    "name", ["klingon", "", "a\0", "hex", "rot13", "utf-32", "cp037", "utf-7", "unicode_escape"]
)
def test_what_is_no_code_page_is_refused(name):
    with pytest.raises(InputError, match="no code page"):
        code_page(name)
