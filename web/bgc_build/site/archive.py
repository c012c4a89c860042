"""The site as a zip, as itch.io takes it."""

import io
import zipfile
from pathlib import Path

from ..project.publishing.build_output import is_site_archive
from ..support.errors import UserError
from ..support.files import Files, replace_file

EMPTY_ZIP_BYTES = 22


def check_destination(path: Path) -> None:
    if path.suffix.lower() != ".zip":
        raise UserError(f"{path} does not end in .zip. Give --archive a name such as site.zip.")
    if path.is_dir() or (
        path.exists() and path.stat().st_size > EMPTY_ZIP_BYTES and not is_site_archive(path)
    ):
        raise UserError(f"{path} was not written by a build. Move it away, or choose another --archive.")


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            # With no date and a fixed mode, the zip is the same whenever and wherever it is made.
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def write_archive(files: Files, path: Path) -> None:
    try:
        replace_file(path, zipped(files))
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}. Choose another --archive.") from error
