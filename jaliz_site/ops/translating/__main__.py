"""Updates the gettext catalogues from the source, and lists missing or faulty translations."""

import argparse
import sys
from pathlib import Path

from django.conf.locale import LANG_INFO

from jaliz_site.ops.translating import updating
from jaliz_site.ops.translating.faults import faults


def main() -> int:
    root = Path(__file__).resolve().parents[3]
    parser = argparse.ArgumentParser(prog="scripts/messages", description=__doc__)
    parser.add_argument("languages", nargs="*", help="codes such as fa; a new one starts a catalogue; none means all")
    languages = parser.parse_args().languages or sorted(path.parts[-3] for path in root.glob("locale/*/*/django.po"))
    for language in languages:
        if language.lower().replace("_", "-") not in LANG_INFO:
            parser.error(f"Django has no language with the code {language!r}")
    updating.update(root, languages)
    status = 0
    for language in languages:
        path = updating.catalogue_path(root, language)
        catalogue = updating.read(path)
        found = faults(catalogue)
        if (feminine := path.with_name("feminine.po")).exists():
            found += [f"feminine.po: {fault}" for fault in faults(updating.prune(feminine, catalogue))]
        print(*found, f"{language}: {len(catalogue)} messages, {len(found)} faults", sep="\n")
        status |= bool(found)
    return status


sys.exit(main())
