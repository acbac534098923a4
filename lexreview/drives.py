"""SQLite's locks do not work on a network drive, where its database can be corrupted."""

import ctypes
import re
import subprocess
import sys
from pathlib import Path, PurePosixPath

DRIVE_REMOTE = 4  # Windows' GetDriveType
NETWORK_SYSTEMS = re.compile(r"nfs4?|cifs|smb\w*|afpfs|webdav|davfs|9p|ceph|lustre|fuse\.sshfs")
# Linux writes "on PLACE type SYSTEM (options)", and macOS "on PLACE (SYSTEM, options)".
MOUNT = re.compile(r" on (/.*?) (?:type |\()([\w.]+)")


def is_on_network(folder: Path) -> bool:
    if sys.platform == "win32":
        return ctypes.windll.kernel32.GetDriveTypeW(folder.anchor) == DRIVE_REMOTE
    try:
        mounts = subprocess.run(["mount"], capture_output=True, timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False
    return is_network_mount(PurePosixPath(folder), mounts.decode(errors="replace"))


def is_network_mount(folder: PurePosixPath, mounts: str) -> bool:
    """`mounts` is what the `mount` command prints."""
    systems = {PurePosixPath(place): system for place, system in MOUNT.findall(mounts)}
    nearest = next((place for place in [folder, *folder.parents] if place in systems), None)
    return bool(nearest and NETWORK_SYSTEMS.fullmatch(systems[nearest]))
