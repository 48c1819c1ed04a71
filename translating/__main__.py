"""Brings catalogues up to date, compiles them, and lists what is still wrong with them."""

import argparse
import os
import sys

from translating import catalogues
from translating.extraction import TwoUses, marked_text
from translating.faults import faults_of


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    known = catalogues.translated_languages()
    parser = argparse.ArgumentParser(prog="scripts/translate", description=__doc__)
    parser.add_argument("language", nargs="*", help=f"of {', '.join(known)}; all by default")
    languages = parser.parse_args().language or known
    if unknown := [language for language in languages if language not in known]:
        parser.error(f"{unknown[0]} is not a translated language in LANGUAGES, config/settings.py")
    try:
        found = {language: catalogues.read(language) for language in languages}
        marked = marked_text()
    except TwoUses as clash:
        parser.error(f"{clash} Give one of them a context.")
    except catalogues.Unreadable as typo:
        parser.error(str(typo))
    faults = []
    for language, catalogue in found.items():
        catalogues.follow(catalogue, marked)
        catalogues.save(catalogue, catalogues.folder_of(language))
        saved = catalogues.read(language)  # for its new line numbers
        faults += [f"{language}: {fault}" for fault in faults_of(saved, marked)]
    print(*faults, f"{len(marked):,} messages, {len(faults):,} to mend.", sep="\n")
    return 1 if faults else 0


sys.exit(main())
