"""Write results to disk, without ever overwriting a file that wasn't named for it."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from core.errors import InputError


def check_destination(out: Path, inputs: Sequence[Path]) -> None:
    """Called before any work is done."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"--out must name a file in a folder that exists, and {out} does not.")
    if out.exists() and any(out.samefile(path) for path in inputs):
        raise InputError(f"--out would overwrite {out}, which is an input. Choose another name.")


def write_file(data: bytes, wanted: Path, overwrite: bool = False) -> Path:
    """Unless overwriting, under the first name like the wanted one that is free or already holds these bytes."""
    for attempt in itertools.count(1):
        path = wanted if attempt == 1 else wanted.with_stem(f"{wanted.stem}-{attempt}")
        try:
            with path.open("wb" if overwrite else "xb") as file:
                file.write(data)
            break
        except FileExistsError:
            if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
                break
        except OSError as error:
            raise InputError(f"Can't write {path}: {error.strerror}.") from None
    return path
