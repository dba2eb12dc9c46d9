"""Running the site: the `jaliz` command, its processes, the health page, backups and the request guard."""
