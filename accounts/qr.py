"""QR codes."""


def picture(text: str) -> str:
    """A QR code as a `data:` address for an `<img>`. It is black on white in every theme, as cameras expect."""
    import segno  # Few requests need it.

    return str(segno.make_qr(text, error="m").svg_data_uri(scale=6, border=4, light="#fff"))
