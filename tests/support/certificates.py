"""A certificate authority that nothing else trusts."""

from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

AUTHORITY = x509.Name.from_rfc4514_string("CN=For the tests")


def issue_certificate(folder, host):
    """Writes `ca.pem`, and `server.pem` with the host's certificate and key."""
    ca_key, host_key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))

    def signed(name, key, *extensions):
        now, day = datetime.now(UTC), timedelta(days=1)
        certificate = x509.CertificateBuilder(
            AUTHORITY, name, key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        for extension in (
            *extensions,
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(ca_key.public_key()),
        ):
            is_critical = isinstance(extension, x509.BasicConstraints)
            certificate = certificate.add_extension(extension, is_critical)
        return certificate.sign(ca_key, hashes.SHA256()).public_bytes(Encoding.PEM)

    signs_certificates = x509.KeyUsage(*[False] * 5, True, *[False] * 3)
    (folder / "ca.pem").write_bytes(
        signed(AUTHORITY, ca_key, x509.BasicConstraints(True, None), signs_certificates)
    )
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    (folder / "server.pem").write_bytes(
        signed(name, host_key, x509.SubjectAlternativeName([x509.DNSName(host)]))
        + host_key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
