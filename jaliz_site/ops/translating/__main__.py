"""Brings the catalogues into step with the source, and lists what is left to translate or mend."""

import argparse
import sys
from pathlib import Path

from jaliz_site.ops.translating import extraction
from jaliz_site.ops.translating.faults import faults


def main() -> int:
    root = Path(__file__).resolve().parents[3]
    parser = argparse.ArgumentParser(prog="scripts/messages", description=__doc__)
    parser.add_argument("languages", nargs="*", help="codes such as fa; a new one starts a catalogue; none means all")
    languages = parser.parse_args().languages or sorted(path.parts[-3] for path in root.glob("locale/*/*/django.po"))
    source = extraction.source_messages(root)
    status = 0
    for language in languages:
        path = extraction.catalogue_path(root, language)
        if not path.exists():
            try:
                extraction.start(path, language)
            except FileNotFoundError:
                parser.error(f"Django has no language with the code {language!r}")
        extraction.update(path, source)
        found = faults(extraction.read(path), source)
        if (feminine := path.with_name("feminine.po")).exists():
            kept = extraction.prune(feminine, source)
            found += [f"feminine.po: {fault}" for fault in faults(extraction.read(feminine), kept)]
        print(*found, f"{language}: {len(source)} messages, {len(found)} faults", sep="\n")
        status |= bool(found)
    return status


sys.exit(main())
