"""Short names for data, and for things that have none."""

import json
import os


def digest(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()[:24]


def digest_of(*values: object, length: int = 12) -> str:
    """The same on every device and in every release, since files hold these."""
    return digest(json.dumps(values, sort_keys=True, default=str).encode())[:length]


def random_name(length: int = 12) -> str:
    return os.urandom(length // 2).hex()
