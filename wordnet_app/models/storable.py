"""Text that both databases can hold, and that a page or an archive can be written in."""

from typing import Any

# Python keeps the bytes of a file name that is not UTF-8 as lone surrogates. Most are Latin-1.
BYTES_OF_NAMES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}
MENDING = dict.fromkeys(range(0xD800, 0xE000), 0xFFFD) | BYTES_OF_NAMES | {0: ord(" ")}


def storable(value: Any) -> Any:
    """For text, or for JSON that holds some."""
    if isinstance(value, str):
        return value.translate(MENDING)
    if isinstance(value, list | tuple):
        return [storable(item) for item in value]
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    return value
