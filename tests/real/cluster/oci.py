"""Container images, and the OCI archives in which containerd takes them."""

import hashlib
import io
import json
import os
import platform
import tarfile
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from tests.real.cluster.cache import cached

_MEDIA_TYPE = "application/vnd.oci.image"
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


@dataclass(frozen=True)
class Image:
    """Each layer is a folder in the cache, in overlayfs's format. The lowest comes first."""

    layers: tuple[Path, ...] = ()
    environment: dict[str, str] = field(default_factory=dict)
    config: dict = field(default_factory=dict)  # The rest of the OCI configuration, such as User and Cmd.

    def with_layer(self, layer):
        return replace(self, layers=(*self.layers, layer))

    def with_environment(self, variables):
        return replace(self, environment=self.environment | variables)

    def with_config(self, **fields):
        return replace(self, config=self.config | fields)


@dataclass(frozen=True)
class Archive:
    """An image in its packed form. Each blob is a file that is named after its SHA-256 digest."""

    manifest: bytes
    config: bytes
    blobs: tuple[Path, ...]

    @classmethod
    def of(cls, image):
        blobs = tuple(_blob(layer) for layer in image.layers)
        variables = [f"{name}={value}" for name, value in image.environment.items()]
        config = _encode(
            os="linux",
            architecture=_ARCHITECTURES[platform.machine()],
            config={"Env": variables, **image.config},
            rootfs={"type": "layers", "diff_ids": [f"sha256:{blob.name}" for blob in blobs]},
        )
        manifest = _encode(
            schemaVersion=2,
            mediaType=f"{_MEDIA_TYPE}.manifest.v1+json",
            config=_descriptor("config.v1+json", _digest(config), len(config)),
            layers=[_descriptor("layer.v1.tar", blob.name, blob.stat().st_size) for blob in blobs],
        )
        return cls(manifest, config, blobs)

    def write(self, path, name, omitted):
        """Writes the archive, without the blobs whose digests are in `omitted`."""
        entry = _descriptor("manifest.v1+json", _digest(self.manifest), len(self.manifest))
        entry["annotations"] = {"io.containerd.image.name": name}
        documents = {
            "oci-layout": _encode(imageLayoutVersion="1.0.0"),
            "index.json": _encode(schemaVersion=2, manifests=[entry]),
            f"blobs/sha256/{_digest(self.manifest)}": self.manifest,
            f"blobs/sha256/{_digest(self.config)}": self.config,
        }
        with tarfile.open(path, "w") as archive:
            for member, content in documents.items():
                _add_file(archive, member, content)
            for blob in self.blobs:
                if blob.name not in omitted:
                    archive.add(blob, f"blobs/sha256/{blob.name}")


def _blob(layer):
    def build(folder):
        packed = folder / "layer.tar"
        _pack(layer, packed)
        with packed.open("rb") as file:
            packed.rename(folder / hashlib.file_digest(file, "sha256").hexdigest())

    return next(cached("blob", layer.name, build).iterdir())


def _pack(layer, path):
    """Packs a layer. Where overlayfs marks a deletion with a device or an attribute, OCI has a `.wh.` file."""
    with tarfile.open(path, "w", format=tarfile.GNU_FORMAT) as archive:

        def translate(member):
            name = PurePosixPath(member.name)
            if member.ischr():
                _add_file(archive, str(name.with_name(f".wh.{name.name}")), b"")
                return None
            if member.isdir() and "trusted.overlay.opaque" in os.listxattr(layer / name):
                _add_file(archive, str(name / ".wh..wh..opq"), b"")
            return member

        for entry in sorted(layer.iterdir()):
            archive.add(entry, entry.name, filter=translate)


def _add_file(archive, name, content):
    member = tarfile.TarInfo(name)
    member.size = len(content)
    archive.addfile(member, io.BytesIO(content))


def _descriptor(kind, digest, size):
    return {"mediaType": f"{_MEDIA_TYPE}.{kind}", "digest": f"sha256:{digest}", "size": size}


def _digest(content):
    return hashlib.sha256(content).hexdigest()


def _encode(**document):
    return json.dumps(document).encode()
