"""Building an image from a Containerfile without a container engine.

It knows the instructions that ours uses, and refuses the others. As in Docker, a step runs again only if it or an
earlier one has changed.
"""

import ast
import hashlib
import json
import os
import shlex
import shutil
import ssl
import sys
from pathlib import Path
from string import Template

from appwrapper.formats.problems import SetupError
from tests.real.cluster.cache import SCRATCH, cached, empty_folder
from tests.real.cluster.commands import UNSHARE, run

_RUN_STEP = Path(__file__).with_name("run-step.sh")


def build_image(containerfile, bases):
    """Returns the last stage's image. `bases` has an image for each name that FROM may ask for."""
    images = dict(bases)
    arguments = {}
    stage = None
    for instruction, text in _instructions(containerfile):
        match instruction, text.split():
            case "ARG", [_]:
                arguments |= _assignments(text)
            case "FROM", [base, *alias]:
                stage = alias[-1] if alias else "unnamed"
                images[stage] = _named(images, Template(base).substitute(arguments))
            case "COPY", [option, source, target] if option.startswith("--from="):
                origin = _named(images, option.removeprefix("--from="))
                images[stage] = _copy_from_stage(images[stage], origin, source, target)
            case "COPY", [source, target] if target.endswith("/"):
                images[stage] = _copy_from_context(images[stage], containerfile.parent, source, target)
            case "RUN", _:
                images[stage] = run_step(images[stage], text)
            case "ENV", _ if "$" not in text:
                images[stage] = images[stage].with_environment(_assignments(text))
            case "USER", [user]:
                images[stage] = images[stage].with_config(User=user)
            case "ENTRYPOINT" | "CMD", _:
                images[stage] = images[stage].with_config(**{instruction.capitalize(): json.loads(text)})
            case _:
                raise SetupError(f"{__file__} cannot build this step yet: {instruction} {text}")
    return images[stage]


def run_step(image, script):
    """Returns the image with one more layer: what the shell script changes when it runs in the image."""

    def build(layer):
        work = empty_folder(SCRATCH / "run-step")
        layers = ":".join(str(each) for each in reversed(image.layers))
        settings = _download_settings()
        authorities = settings.get("PIP_CERT") or ssl.get_default_verify_paths().cafile
        if authorities:
            (work / "host/etc").mkdir(parents=True)
            shutil.copy(authorities, work / "host/etc/authorities.pem")
            settings["PIP_CERT"] = "/etc/authorities.pem"
        variables = [f"{name}={value}" for name, value in image.environment.items()]
        command = ["/bin/env", *variables, "/bin/sh", "-c", script]
        run(*UNSHARE, "sh", _RUN_STEP, layers, layer, work, *command, env={"PATH": os.environ["PATH"], **settings})

    inputs = [[each.name for each in image.layers], image.environment, script]
    return image.with_layer(cached("run-layer", inputs, build))


def _instructions(containerfile):
    lines = [line for line in containerfile.read_text().splitlines() if not line.lstrip().startswith("#")]
    joined = "\n".join(lines).replace("\\\n", "")
    return [line.split(maxsplit=1) for line in joined.splitlines() if line.strip()]


def _assignments(text):
    return dict(word.split("=", 1) for word in shlex.split(text))


def _named(images, name):
    if name not in images:
        raise SetupError(f"the Containerfile needs the image {name}, and the tests have no stand-in for it")
    return images[name]


def _download_settings():
    """Returns the environment variables with which pip in a step reaches the same index as pip on the host."""
    settings = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
    for line in run(sys.executable, "-m", "pip", "config", "list").splitlines():
        key, value = line.split("=", 1)
        option = key.rpartition(".")[2]
        if option in ("index-url", "extra-index-url", "trusted-host", "proxy", "cert"):
            settings.setdefault(f"PIP_{option.upper().replace('-', '_')}", ast.literal_eval(value))
    return settings


def _copy_from_context(image, context, source, target):
    origin = context / source
    if origin.is_dir():
        files = {path.relative_to(origin): path for path in _context_files(context, origin)}
    else:
        files = {Path(origin.name): origin}

    def build(layer):
        for name, path in files.items():
            copy = layer / target.lstrip("/") / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)

    digests = {str(name): hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()}
    return image.with_layer(cached("copy-layer", [target, sorted(digests.items())], build))


def _context_files(context, origin):
    patterns = (context / ".dockerignore").read_text().split()
    ignored = {path for pattern in patterns for path in context.glob(pattern)}
    for folder, subfolders, files in os.walk(origin):
        subfolders[:] = [name for name in subfolders if Path(folder, name) not in ignored]
        yield from (Path(folder, name) for name in files if Path(folder, name) not in ignored)


def _copy_from_stage(image, origin, source, target):
    """Copies layer by layer, so that a change to our source leaves the large layer of dependencies as it is."""
    for layer in origin.layers:
        part = layer / source.lstrip("/")
        if part.exists():
            image = image.with_layer(_linked_layer(part, target))
    return image


def _linked_layer(part, target):
    def build(layer):
        copy = layer / target.lstrip("/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        run("cp", "--archive", "--link", part, copy)

    return cached("copy-layer", [str(part), target], build)
