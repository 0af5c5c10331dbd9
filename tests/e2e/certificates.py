"""Certificates as a host gets them, made with the openssl program."""
import hashlib
import ssl

from programs import output_of

TRUSTING = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Takes any certificate.
TRUSTING.check_hostname = False
TRUSTING.verify_mode = ssl.CERT_NONE


def fingerprint_of(der):
    return hashlib.sha256(der).hexdigest()


def openssl(*arguments):
    return output_of(*arguments, program="openssl")


class Certificate:
    """Signed by itself, or by `issuer`. With no `host` ("DNS:..." or "IP:..."), an authority's."""

    def __init__(self, stem, issuer=None, host=None):
        self.path, self.key = stem.with_suffix(".pem"), stem.with_suffix(".key")
        request, extensions = stem.with_suffix(".csr"), stem.with_suffix(".ext")
        extensions.write_text(f"subjectAltName={host}" if host else "basicConstraints=CA:true")
        openssl("ecparam", "-genkey", "-name", "prime256v1", "-noout", "-out", self.key)
        openssl("req", "-new", "-key", self.key, "-subj", f"/CN={stem.name}", "-out", request)
        signer = ["-CA", issuer.path, "-CAkey", issuer.key] if issuer else ["-signkey", self.key]
        openssl("x509", "-req", "-in", request, *signer, "-set_serial", 1, "-days", 2,
                "-extfile", extensions, "-out", self.path)
        self.fingerprint = fingerprint_of(ssl.PEM_cert_to_DER_cert(self.path.read_text()))
        self.options = ["--certificate", self.path, "--key", self.key]

    def context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.path, self.key)
        return context
