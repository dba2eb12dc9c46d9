from games import aliases

aliases.install()
