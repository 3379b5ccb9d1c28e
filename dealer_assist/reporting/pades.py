"""Signing a PDF for two kinds of checker: PDF readers, and `dealer-assist verify`.

Readers such as poppler do not accept Ed25519, so the PAdES signature is by a P-256 key that is
derived from the ledger's. PAdES leaves its own container uncovered and allows later updates, so the
ledger's key then signs every byte, in an attribute inside that container.
"""

import asyncio
import warnings
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from io import BytesIO

import msgspec
from asn1crypto import cms, core, keys
from asn1crypto.x509 import Certificate
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.utils import CryptographyDeprecationWarning

from dealer_assist.audit.verify.report import ReportLabel
from dealer_assist.ledger.notes import Signer
from dealer_assist.ledger.signed_files import empty_slot, sign_file

# pyHanko imports DSA, which cryptography warns of on standard error.
with warnings.catch_warnings(action="ignore", category=CryptographyDeprecationWarning):
    from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
    from pyhanko.sign.fields import SigSeedSubFilter
    from pyhanko.sign.signers import SignatureObject, SimpleSigner
    from pyhanko.sign.signers.cms_embedder import PdfCMSEmbedder, SigIOSetup, SigObjSetup
    from pyhanko_certvalidator.registry import SimpleCertificateStore

_ATTRIBUTE = "2.25.130953826719403811946264512750918447301"
"""Made from a UUID, which needs no registry."""
_CONTAINER_BYTES = 2048
_NAME_BYTES = 64


class _Writer(IncrementalPdfFileWriter):
    def _update_meta(self) -> None:
        """pyHanko would add the local time, and fails where TZ is a rule such as CET-1CEST."""


def sign_pdf(pdf: bytes, signer: Signer, label: ReportLabel) -> bytes:
    slot = empty_slot(msgspec.json.encode(label))
    placeholder = SignatureObject(
        timestamp=datetime.fromisoformat(label.time),
        subfilter=SigSeedSubFilter.PADES,
        bytes_reserved=2 * (_CONTAINER_BYTES + len(slot)),
    )
    steps = PdfCMSEmbedder().write_cms("Casino", _Writer(BytesIO(pdf)))
    next(steps)
    steps.send(SigObjSetup(placeholder))
    prepared, output = steps.send(SigIOSetup("sha256"))
    signing = _pades_signer(signer, label.casino).async_sign(
        prepared.document_digest, "sha256", use_pades=True
    )
    # The caller's thread may already be running an event loop.
    with ThreadPoolExecutor(1) as thread:
        container = thread.submit(asyncio.run, signing).result()
    attribute = cms.CMSAttribute({"type": _ATTRIBUTE, "values": [core.OctetString(slot)]})
    container["content"]["signer_infos"][0]["unsigned_attrs"] = [attribute]
    prepared.fill_with_cms(output, container.dump())
    return sign_file(output.getvalue(), signer)


def _pades_signer(signer: Signer, casino: str) -> SimpleSigner:
    # 248 bits always lie below the curve's order.
    secret = int.from_bytes(signer.derive("PAdES P-256")[1:]) + 1
    key = ec.derive_private_key(secret, ec.SECP256R1())
    private = key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption())
    return SimpleSigner(
        Certificate.load(_certificate(key, signer, casino).public_bytes(Encoding.DER)),
        keys.PrivateKeyInfo.load(private),
        SimpleCertificateStore(),  # type: ignore[no-untyped-call]
    )


def _certificate(key: ec.EllipticCurvePrivateKey, signer: Signer, casino: str) -> x509.Certificate:
    """The same bytes for every report of an origin, so that a reader can be told to trust it."""
    short_name = casino.encode()[:_NAME_BYTES].decode(errors="ignore")
    name = x509.Name(
        [
            x509.NameAttribute(x509.NameOID.ORGANIZATIONAL_UNIT_NAME, signer.key.name),
            x509.NameAttribute(x509.NameOID.COMMON_NAME, short_name),
        ]
    )
    only_signing = x509.KeyUsage(True, True, False, False, False, False, False, False, False)
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(int.from_bytes(signer.key.id) + 1)
        .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC))
        .add_extension(only_signing, critical=True)
        .sign(key, hashes.SHA256(), ecdsa_deterministic=True)
    )
