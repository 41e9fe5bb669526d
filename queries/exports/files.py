"""Saves an export."""

from pathlib import Path

from kg.loader.atomic_files import replacing


def write_whole(path: Path, content: bytes) -> None:
    """A crash leaves the old file or the new one. A link to it and its permissions stay."""
    if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        path.write_bytes(content)
        return
    with replacing(path.resolve()) as scratch:
        scratch.touch(path.stat().st_mode if path.exists() else 0o666)
        scratch.write_bytes(content)
