"""What a table's people can put right by agreement, with no moderator.

`requests` has the rules that they share: who must agree, and when a request lapses. Each other module is one kind.
"""
