"""What is brought: zips, folders and loose files. Each is opened as a games folder to be read."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from scorekeep.model import limits
from scorekeep.model.problems import Faults, Refusal
from scorekeep.records import seasons_file
from scorekeep.records.catalog import Catalog
from scorekeep.records.folder import GamesFolder
from scorekeep.records.transfer.zips import check_size, is_zip, unused_label, unzipped
from scorekeep.storage.store import MemoryStore, Store
from scorekeep.storage.wrong_files import RECORDS, check_kind_of_file, record_named_in, top_keys

_LISTS = {"attendance": "nights", "draws": "nights"} | {record: record for record in RECORDS}


class _Source(GamesFolder):
    """Its games are refereed once, before any lock is taken. No index would remember them."""

    _catalog: Catalog | None = None

    def __init__(self, store: Store, here: GamesFolder) -> None:
        super().__init__(store, brought_to=here)
        self._catalog = self.catalog()

    def catalog(self) -> Catalog:
        return self._catalog or super().catalog()


def from_folder(path: Path, here: GamesFolder) -> GamesFolder:
    return _Source(Store(path), here)


def from_files(
    files: Iterable[tuple[str, bytes]], here: GamesFolder, faults: Faults
) -> list[GamesFolder]:
    """One for each zip, and one for all the other files. What is refused goes to `faults`."""
    stores = []
    loose: dict[str, bytes] = {}
    for name, data in files:
        label = unused_label(name.replace("\\", "/").rpartition("/")[2], ())
        if is_zip(name, data):
            stores.append(MemoryStore(label, _from_its_top(unzipped(label, data, faults))))
            continue
        try:
            if not label.lower().endswith(".toml"):
                check_kind_of_file(label, data)
            check_size(len(data), limits.FILE_BYTES, "The file")
            loose[unused_label(_named_for_its_record(label, data), loose)] = data
        except Refusal as refusal:
            faults += refusal.at(file=label).problems
    stores.append(MemoryStore("", loose))
    return [_Source(store, here) for store in stores]


def _from_its_top(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """A file manager zips a games folder with its name before every file's."""
    seasons = [name for name in files if name.endswith(f"/{seasons_file.FILE}")]
    top = seasons[0].removesuffix(seasons_file.FILE) if seasons else ""
    if all(name.startswith(top) for name in files):
        return {name.removeprefix(top): data for name, data in files.items()}
    return files


def _named_for_its_record(name: str, data: bytes) -> str:
    """A download may have been given any name, and a record is looked for by its own."""
    if record_named_in(name) or not any(key.encode() in data.lower() for key in _LISTS):
        return name
    keys = top_keys(data) or frozenset()
    record = next((record for key, record in _LISTS.items() if key in keys), None)
    return f"{name} ({record}).toml" if record and "game" not in keys else name
