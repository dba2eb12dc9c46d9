"""The games' part in an account's life: signing in, downloading one's data, and leaving."""
