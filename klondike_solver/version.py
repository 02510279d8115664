"""The package's version."""

__version__ = "0.1.0"


def fingerprint() -> str:
    """The version with a hash of the sources, which tells apart two installs between releases."""
    import hashlib
    from pathlib import Path

    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__}+{digest.hexdigest()[:8]}"
