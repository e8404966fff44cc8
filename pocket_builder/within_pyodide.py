"""Compiles /work/source, and the parts of the standard library that it uses, into two zips.

It runs within Pyodide, since compiled Python suits only the version that made it. Compiling is
most of what a phone would otherwise wait for.
"""

import importlib
import marshal
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/work")
SOURCE = WORK / "source"
# These are imported only once a ledger is read or changed.
_IMPORTED_LATER = ("charset_normalizer", "hashlib", "tomlkit", "openskill.models")
# Nothing here needs these parts of the standard library, and they are large.
_LEFT_OUT = (
    *("_pydatetime.py", "_pydecimal.py", "_pyio.py", "_pyrepl/", "doctest.py", "email/", "http/"),
    *("imaplib.py", "mailbox.py", "multiprocessing/", "pdb.py", "pickletools.py", "pydoc.py"),
    *("sqlite3/", "unittest/", "wsgiref/", "xml/", "xmlrpc/"),
)
Member = tuple[str, bytes]


def compiled(name: str, source: bytes) -> Member:
    """With no docstrings, and a header that ties it to no source file."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def application() -> Iterator[Member]:
    for path in sorted(SOURCE.rglob("*")):
        name = path.relative_to(SOURCE).as_posix()
        if path.suffix == ".py":
            yield compiled(name, path.read_bytes())
        elif path.is_file():
            yield name, path.read_bytes()


def own_modules() -> Iterator[str]:
    """With those that are imported inside a function, so that what they need is compiled too."""
    for path in sorted((SOURCE / "scorekeep").rglob("*.py")):
        yield ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


def templates() -> Iterator[Member]:
    from scorekeep.views.documents import templates
    from scorekeep.web.pocket import CompiledTemplates

    for path in sorted(SOURCE.rglob("templates/*")):
        source = path.read_text("utf-8")
        bucket = CompiledTemplates().get_bucket(templates(), path.name, None, source)
        bucket.code = templates().compile(source, path.name)
        yield f"scorekeep/web/{bucket.key}", bucket.bytecode_to_string()


def standard_library() -> Iterator[Member]:
    """What has been imported is compiled. The rest stays as source, which is smaller."""
    (archive,) = (path for path in sys.path if path.endswith(".zip"))
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with zipfile.ZipFile(archive) as original:
        for name in original.namelist():
            if f"{archive}/{name}" in imported:
                yield compiled(name, original.read(name))
            elif not name.startswith(_LEFT_OUT):
                yield name, original.read(name)


def write_zip(path: Path, members: list[Member]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SOURCE))
    for module in (*own_modules(), *_IMPORTED_LATER):
        importlib.import_module(module)
    write_zip(WORK / "python.zip", [*application(), *templates()])
    write_zip(WORK / "python_stdlib.zip", list(standard_library()))


if __name__ == "__main__":
    main()
