"""Write an export's files, and never over someone else's."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from ..game.errors import KlondikeError
from ..system.files import name_of, naming_file, replacing

_MARK = b"Written by klondike-solver"

# What goes in each file, which may take a while to make. The first has the mark.
Contents = Mapping[str, bytes | Callable[[], bytes]]


def write_folder(folder: Path, contents: Contents, if_new: Collection[str] = ()) -> list[Path]:
    """An earlier export is replaced. The files named `if_new` go only into an empty folder."""
    with naming_file(folder, KlondikeError):
        folder.mkdir(parents=True, exist_ok=True)
        is_new = not any(folder.iterdir())
        wanted = {
            folder / name: it for name, it in contents.items() if is_new or name not in if_new
        }
        first = next(iter(wanted))
        is_ours = first.is_file() and _MARK in first.read_bytes()
        if not is_ours and (taken := next(filter(Path.exists, wanted), None)):
            raise KlondikeError(
                f"it has a {name_of(taken.relative_to(folder))} that is from no export; "
                "move that, or choose another folder"
            )
        made = {path: it if isinstance(it, bytes) else it() for path, it in wanted.items()}
        for path, content in made.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
    return [*made]
