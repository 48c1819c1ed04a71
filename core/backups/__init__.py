"""Backups that either database can restore, and that later versions can too.

A backup is JSON, one value to a line: a header naming the migrations that it was stored under,
then each table's name and columns followed by its rows, then a closing line with their digest.
"""

from core.backups.format import BackupError
from core.backups.restoring import restore
from core.backups.writing import write_backup

__all__ = ["BackupError", "restore", "write_backup"]
