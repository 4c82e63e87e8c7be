"""Files of public GitHub repositories, pinned by commit and checked by SHA-256."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

lazy import pooch

type DataHome = str | os.PathLike[str] | None

_HOST = "https://raw.githubusercontent.com"
_RETRIES = 2


def get_data_home(data_home: DataHome = None) -> Path:
    """Return the cache folder: the argument, else ``IROFEAT_DATA``, else the system's."""
    if folder := data_home or os.environ.get("IROFEAT_DATA"):
        return Path(folder).expanduser()

    return Path(pooch.os_cache("irofeat"))


@dataclass(frozen=True)
class PinnedRepository:
    """One commit of a repository, and the folder of the cache that holds its files.

    ``checksums`` maps each file's path in the repository to its SHA-256.
    """

    folder: str
    repository: str
    commit: str
    checksums: dict[str, str]

    def fetch(self, path: str, data_home: DataHome = None) -> Path:
        """Return the local copy of a file, downloading it unless an intact one is there."""
        url = f"{_HOST}/{self.repository}/{self.commit}/{path}"
        checksum = self.checksums[path]
        target = get_data_home(data_home) / self.folder / PurePosixPath(path).name
        # The files are small, and pooch leaves a streamed response open after an HTTP error.
        downloader = pooch.HTTPDownloader(stream=False)
        store = pooch.Pooch(
            target.parent,
            base_url="",
            registry={target.name: checksum},
            urls={target.name: url},
            retry_if_failed=_RETRIES,
        )
        try:
            # pooch moves a download into place only once its checksum has been verified.
            store.fetch(target.name, downloader=downloader)
        except (OSError, ValueError) as error:
            damaged = f"{target} is not the expected file. " if target.is_file() else ""
            raise OSError(
                f"{damaged}Could not download {url}\n"
                f"Cause: {error}\n"
                f"Try again, or get the file another way and save it unchanged as {target} "
                f"(SHA-256 {checksum}). data_home= or IROFEAT_DATA moves the cache folder."
            ) from error
        # pooch leaves a download readable by its owner only. A folder has the user's own umask.
        with suppress(OSError):
            target.chmod(target.parent.stat().st_mode & 0o666)
        return target
