"""The site's owner, who is any superuser: becoming one in the browser, their page, and what they are told."""
