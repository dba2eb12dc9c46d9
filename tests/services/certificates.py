"""A self-signed certificate for a server on loopback. A client trusts it by SSL_CERT_FILE."""

import ssl
import subprocess


class Certificate:
    def __init__(self, folder):
        self.file, self.key = folder / "certificate.pem", folder / "key.pem"
        command = ["openssl", "req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=localhost"]
        command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
        command += ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1", "-out", self.file, "-keyout", self.key]
        subprocess.run(command, check=True, capture_output=True)

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.file, self.key)
        return context
