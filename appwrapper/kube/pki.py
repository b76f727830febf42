"""A small certificate authority."""

import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

_LIFETIME = timedelta(days=365)


class Issued(NamedTuple):
    """Issued holds an authority, a certificate under it and that certificate's key, all in PEM."""

    authority: bytes
    certificate: bytes
    key: bytes


def issue(authority_name: str, hosts: Sequence[str], lifetime: timedelta = _LIFETIME) -> Issued:
    """Returns a serving certificate under a new authority, whose key is thrown away."""
    authority_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    issuer = _name(authority_name)
    signing_only = x509.KeyUsage(True, False, False, False, False, True, False, False, False)
    authority = (
        _builder(issuer, issuer, authority_key, lifetime)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(signing_only, critical=True)
        .sign(authority_key, hashes.SHA256())
    )
    certificate = (
        _builder(_name(hosts[0]), issuer, key, lifetime)
        .add_extension(x509.SubjectAlternativeName(map(_alternative_name, hosts)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()), critical=False)
        .sign(authority_key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption())
    return Issued(authority.public_bytes(pem), certificate.public_bytes(pem), private)


def is_good_for(issued: Issued, host: str, period: timedelta) -> bool:
    """Says whether the certificate is for the host, matches its key and its authority, and lasts for the period."""
    try:
        certificate = x509.load_pem_x509_certificate(issued.certificate)
        key = serialization.load_pem_private_key(issued.key, None)
        hosts = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (ValueError, TypeError, x509.ExtensionNotFound):
        return False
    return (
        host in hosts.get_values_for_type(x509.DNSName)
        and is_trusted(issued.certificate, issued.authority)
        and key.public_key() == certificate.public_key()
        and certificate.not_valid_after_utc > datetime.now(UTC) + period
    )


def is_trusted(certificate: bytes, authorities: bytes) -> bool:
    """Says whether one of the authorities has signed the certificate."""
    for authority in _current(authorities):
        with suppress(ValueError, TypeError, InvalidSignature):
            x509.load_pem_x509_certificate(certificate).verify_directly_issued_by(authority)
            return True
    return False


def unexpired(authorities: bytes) -> bytes:
    """Returns those of the authorities that have not expired."""
    return b"".join(each.public_bytes(serialization.Encoding.PEM) for each in _current(authorities))


def _current(authorities: bytes) -> list[x509.Certificate]:
    try:
        return [
            each
            for each in x509.load_pem_x509_certificates(authorities)
            if each.not_valid_after_utc > datetime.now(UTC)
        ]
    except ValueError:
        return []


def _name(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, common_name[:64])])


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _builder(
    subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey, lifetime: timedelta
) -> x509.CertificateBuilder:
    now = datetime.now(UTC)
    return x509.CertificateBuilder(
        issuer_name=issuer,
        subject_name=subject,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=now - timedelta(hours=1),
        not_valid_after=now + lifetime,
    ).add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
