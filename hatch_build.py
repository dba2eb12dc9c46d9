"""Puts the templates and the compiled translations inside the wheel's `jaliz_site` package."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version, build_data):
        root = Path(self.root)
        runpy.run_path(str(root / "jaliz_site" / "catalogues.py"))["compile_catalogues"](root / "locale")
        # An editable install reads them where they are.
        if version != "editable":
            for name in ("templates", "locale"):
                if (root / name).is_dir():
                    build_data["force_include"][str(root / name)] = f"jaliz_site/{name}"
