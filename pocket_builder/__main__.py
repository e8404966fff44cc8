"""python3 dev.py pocket DIR

Every file but the few at the top is in a folder that is named after its contents. So a browser
can never mix the files of two versions, and fetches Pyodide again only when that has changed.
"""

import base64
import gzip
import hashlib
import json
import shutil
import sys
from pathlib import Path

from pocket_builder.icon import FELT, icon
from pocket_builder.notices import notice_files
from pocket_builder.python_files import PYODIDE, compiled
from scorekeep.web.pages.html import html
from scorekeep.web.sites.app import STATIC

Files = dict[str, bytes]  # by path
MOST_BYTES = 8_000_000  # compressed
_SERVICE_WORKER = "pocket/workers/offline.js"
_OPENING = "pocket/opening.js"
_FOR_A_SERVER = ("main.js", "board.js")
_ICON_SIZES = (192, 512)


def build() -> Files:
    python, standard_library = compiled()
    pyodide = {
        name: (PYODIDE / name).read_bytes()
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    }
    pyodide["python_stdlib.zip"] = standard_library
    scripts = _scripts()
    app = scripts | {"python.zip": python} | {f"icon-{n}.png": icon(n) for n in _ICON_SIZES}
    app |= notice_files()
    pyodide_folder, home = f"pyodide-{_digest(pyodide)}", f"app-{_digest(app)}"
    kept = _within(pyodide_folder, pyodide) | _within(home, app)

    on_the_page = [f"{home}/{path}" for path in scripts if "/workers/" not in path]
    opening = (STATIC / _OPENING).read_text("utf-8")
    page = html(
        "pocket.html",
        home=home,
        pyodide=pyodide_folder,
        scripts=on_the_page,
        colour=FELT,
        opening=opening,
        opening_hash=base64.b64encode(hashlib.sha256(opening.encode()).digest()).decode(),
    )
    top = {"index.html": page, "manifest.json": _manifest(home)}
    top["offline.js"] = service_worker(top, kept)
    return kept | {name: text.encode() for name, text in top.items()}


def _scripts() -> Files:
    names = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js"))
    wanted = (name for name in names if name not in (*_FOR_A_SERVER, _SERVICE_WORKER, _OPENING))
    return {f"static/{name}": (STATIC / name).read_bytes() for name in wanted}


def _manifest(home: str) -> str:
    icons = [
        {"src": f"{home}/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in _ICON_SIZES
    ]
    looks = {"display": "standalone", "theme_color": FELT, "background_color": FELT}
    return json.dumps({"name": "scorekeep", "start_url": "./", "icons": icons, **looks})


def service_worker(top: dict[str, str], kept: Files) -> str:
    """It holds the files at the top itself, since those are the only ones whose names stay."""
    files = [
        {"path": path, "size": len(data), "digest": hashlib.sha256(data).hexdigest()}
        for path, data in kept.items()
    ]
    source = (STATIC / _SERVICE_WORKER).read_text("utf-8")
    # With the version of the one in use, a new service worker would clear that one's files.
    texts = top | {"offline.js": source}
    version = _digest({name: text.encode() for name, text in texts.items()})
    edition = {"version": version, "top": top, "files": files}
    return f"self.edition = {json.dumps(edition)};\n{source}"


def _digest(files: Files) -> str:
    whole = hashlib.sha256()
    for path, data in sorted(files.items()):
        whole.update(path.encode() + hashlib.sha256(data).digest())
    return whole.hexdigest()[:12]


def _within(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": data for path, data in files.items()}


def compressed_size(files: Files) -> int:
    return sum(len(gzip.compress(data, 6)) for data in files.values())


def write(files: Files, folder: Path) -> None:
    """An earlier build's own folders are cleared away. Nothing else there is touched."""
    for pattern in ("app-", "pyodide-"):
        for old in folder.glob(pattern + "[0-9a-f]" * 12):
            shutil.rmtree(old)
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit("Name the folder to build in: python3 dev.py pocket DIR")
    folder = Path(sys.argv[1])
    if (folder / "index.html").exists() and not (folder / "offline.js").exists():
        sys.exit(f"{folder} has an index.html of its own. Name a new folder, or an earlier build.")
    files = build()
    size = compressed_size(files)
    if size > MOST_BYTES:
        sys.exit(f"It is {size:,} bytes compressed, and may be {MOST_BYTES:,} at most.")
    try:
        write(files, folder)
    except OSError as error:
        sys.exit(f"{folder} cannot be written: {error.strerror}. Name another folder.")
    print(f"Built {len(files)} files in {folder}, {size / 1e6:.1f} MB compressed.")


if __name__ == "__main__":
    main()
