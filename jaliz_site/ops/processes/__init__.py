"""The processes that make up a running site. Start reading at `commands`."""
