"""Fetches Neo4j's jars from Maven Central, pinned by `jars.txt`. They are run as a process, never shipped."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import platformdirs
import pooch

from kg.loader.errors import KgError

VERSION = "5.26.30"
MAVEN_CENTRAL = "https://repo.maven.apache.org/maven2"


class FetchError(KgError):
    """Neo4j is not in the cache and cannot be downloaded."""


def fetch_jars(tell: Callable[[str], None]) -> Path:
    """The folder that holds every jar, each checked against its SHA-256."""
    lock = files(__package__).joinpath("jars.txt").read_text(encoding="ascii")
    cache = Path(os.environ.get("KG_CACHE") or platformdirs.user_cache_dir("paper-kg")).expanduser().resolve()
    folder = cache / f"neo4j-{VERSION}-{hashlib.sha256(lock.encode()).hexdigest()[:8]}"
    mirror = (os.environ.get("KG_MAVEN_MIRROR") or MAVEN_CENTRAL).rstrip("/")
    checksums = dict(line.split() for line in lock.splitlines())
    if not all((folder / Path(path).name).exists() for path in checksums):
        tell(f"Fetching Neo4j {VERSION} (140 MB, once) into {folder}.")
    pooch.get_logger().setLevel("ERROR")
    jars = pooch.create(
        folder,
        base_url="",
        registry={Path(path).name: checksum for path, checksum in checksums.items()},
        urls={Path(path).name: f"{mirror}/{path}" for path in checksums},
    )
    pool = ThreadPoolExecutor(4)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        list(pool.map(jars.fetch, jars.registry))
    except (OSError, ValueError) as error:
        raise FetchError(
            f"Cannot fetch Neo4j: {_cause(error)}. Try again, or set KG_MAVEN_MIRROR to a mirror of Maven Central."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
    return folder


def _cause(error: Exception) -> str:
    """Why a download failed, without the URL, since a mirror's may hold a password."""
    if (response := getattr(error, "response", None)) is not None:
        return f"the repository answered {response.status_code}"
    if isinstance(error, OSError):
        return error.strerror or f"the repository cannot be reached ({type(error).__name__})"
    return "a download does not match its checksum" if "hash" in str(error) else "the mirror's address is no URL"
