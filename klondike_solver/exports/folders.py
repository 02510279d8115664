"""Write an export's files, and never over someone else's."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from ..game.errors import KlondikeError
from ..system.files import name_of, naming_file, replacing

MARK = b"Written by klondike-solver"

# What goes in a file, or a function that makes it if that takes a while.
Content = bytes | Callable[[], bytes]


def write_folder(
    folder: Path,
    contents: Mapping[str, Content],
    if_new: Collection[str] = (),
    optional: Mapping[str, Callable[[bytes], bool]] = {},
) -> list[Path]:
    """Write each file in `contents`, replacing an earlier export, and return their paths.

    The files named `if_new` go only into an empty folder. `refuse_to_replace_others` says how an
    earlier export is known, and what `optional` is.
    """
    with naming_file(folder, KlondikeError):
        folder.mkdir(parents=True, exist_ok=True)
        is_new = not any(folder.iterdir())
    names = [name for name in contents if is_new or name not in if_new]
    refuse_to_replace_others(folder, names, optional)
    with naming_file(folder, KlondikeError):
        wanted = {folder / name: contents[name] for name in names}
        made = {path: it if isinstance(it, bytes) else it() for path, it in wanted.items()}
        for path, content in made.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
    return [*made]


def refuse_to_replace_others(
    folder: Path, names: Sequence[str], optional: Mapping[str, Callable[[bytes], bool]]
) -> None:
    """Raise an error if a folder has a file with one of these names that is from no export.

    A folder holds an export if the first file is there and has our mark. That vouches for the files
    that every such export has. An `optional` file is one that the earlier export may have lacked,
    so it comes with a test of whether its content is ours.
    """
    with naming_file(folder, KlondikeError):
        marked = folder / names[0]
        has_export = marked.is_file() and MARK in marked.read_bytes()
        for name in names:
            path = folder / name
            if not path.exists():
                continue
            is_ours = optional[name](path.read_bytes()) if name in optional else has_export
            if not is_ours:
                raise KlondikeError(
                    f"it has a {name_of(name)} that is from no export, or has been changed; "
                    "move that, or choose another folder"
                )
