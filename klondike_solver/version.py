"""The package's version."""

__version__ = "0.1.0"


def fingerprint() -> str:
    """The version with the hash of the sources."""
    return f"{__version__}+{source_hash()}"


def source_hash() -> str:
    """A hash of the package's sources, which tells apart two installs with the same version."""
    import hashlib
    from pathlib import Path

    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]
