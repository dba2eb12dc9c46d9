"""The checks of `jaliz doctor`. Each yields findings, and each fault comes with the way to mend it."""
