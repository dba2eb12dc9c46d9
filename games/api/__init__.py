"""The HTTP API under /api/v1/, and the tokens and bot accounts that use it.

`tokens`, `bot_accounts` and `middleware` are always loaded. The rest brings in django-ninja and pydantic, and is loaded
by a process's first request to the API.
"""
