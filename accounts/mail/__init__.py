"""Mail about the account itself, and the layout and transport that game mail shares."""
