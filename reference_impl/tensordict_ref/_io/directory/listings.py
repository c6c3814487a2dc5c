"""Adding entries to a `meta.json` one by one, without decoding and encoding it whole each time."""

from __future__ import annotations

import json

from ..files import check_metadata_size
from . import layout
from .layout import EXTRA, META, Table
from .reading import Reader

_MAX_KEPT = 16
# How a document ends if the sizes of the rows are its last field.
_END = b"}}}"


class Listing:
    """The entries at the top of a folder, as its file has them now."""

    def __init__(self, reader: Reader, content: bytes, robust: bool) -> None:
        document = reader.document("")
        with reader.blaming(""):
            self.table = Table(robust, reader.records("", document).items())
            self.header = layout.split(document)[1]
            self._was_robust = bool(layout.extra_of(document).get("robust_key"))
        self.is_ours = layout.is_metadata(document)
        self._file, self._content = reader.source.name(META), content

    @classmethod
    def of(cls, reader: Reader, robust: bool) -> Listing:
        """What the last `added` left, if the file still has those very bytes. Else a new one."""
        content = reader.source.read(META)
        kept = _kept.pop(reader.source.name(META), None)
        if kept is not None and kept._content == content and robust:
            return kept
        return cls(reader, content, robust)

    def added(self, key: str) -> bytes:
        """The content of the file, now that `key` has been entered in the table."""
        table = self.table
        table.robust = table.robust and self._was_robust
        content = self._spliced(key) or layout.serialized(META, table.document(self.header))
        check_metadata_size(META, len(content))
        if table.robust:
            self._content, _kept[self._file] = content, self
            for file in list(_kept)[:-_MAX_KEPT]:
                _kept.pop(file, None)
        return content

    def _spliced(self, key: str) -> bytes | None:
        """The old content with the new record and size put in, if it has the usual form."""
        alone = Table(self.table.robust, [(key, self.table.records[key])]).document(self.header)
        # What stands between the records and the sizes.
        extra = alone[EXTRA] | {"row_bytes": {}}
        middle = b", " + json.dumps(self.header | {EXTRA: extra}).encode()[1 : -len(_END)]
        records, _, sizes = self._content.rpartition(middle)
        record, _, size = json.dumps(alone).encode().rpartition(middle)
        if not (records and record and sizes.endswith(_END) and size.endswith(_END)):
            return None
        both = b", ".join(filter(None, [sizes.removesuffix(_END), size.removesuffix(_END)]))
        return b"".join([records, b", ", record[1:], middle, both, _END])


_kept: dict[str, Listing] = {}
