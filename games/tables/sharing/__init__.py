"""What leaves the site in a link: its preview in a chat app, a shared result, and their pictures."""
