"""Puts ONNX Runtime's library, headers and notices in a folder, unless they are there.

usage: fetch_onnxruntime.py FOLDER PROCESSOR

The library is Microsoft's own, from its wheel, which runs on any Linux from 2018 on. The wheel has
no headers, so those are conda-forge's: a newer library serves older headers.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

# Before you raise it: from 1.29 on, the Linux wheel holds code that sends telemetry.
LIBRARY_VERSION = "1.23.2"
HEADERS = "onnxruntime-cpp ==1.20.1 *_cpu"
INSTALLER = "py-rattler==0.30.0"


async def install_headers(work: Path) -> None:
    import rattler

    libc = rattler.GenericVirtualPackage(
        rattler.PackageName("__glibc"), rattler.Version("2.28"), rattler.BuildString("0")
    )
    # The headers are the same for every processor.
    records = await rattler.solve(
        ["conda-forge"],
        [HEADERS],
        gateway=rattler.Gateway(cache_dir=work / "index"),
        platforms=["linux-64"],
        virtual_packages=[libc],
    )
    own = [record for record in records if record.name.normalized == "onnxruntime-cpp"]
    await rattler.install(own, work / "prefix", cache_dir=work / "cache", show_progress=False)


def fetch(folder: Path, processor: str, work: Path) -> None:
    print(f"Downloading ONNX Runtime {LIBRARY_VERSION} into {folder} (about 60 MB)", flush=True)
    os.environ.pop("PYTHONPATH", None)  # A build by pip hides all other packages with it.
    venv.create(work / "tools", with_pip=True)
    pip = [str(work / "tools/bin/python"), "-I", "-m", "pip", "--quiet"]
    subprocess.run([*pip, "install", "--target", str(work / "modules"), INSTALLER], check=True)
    wheel_options = f"--no-deps --python-version 3.11 --platform manylinux_2_28_{processor}".split()
    wanted = f"onnxruntime=={LIBRARY_VERSION}"
    subprocess.run([*pip, "download", *wheel_options, "--dest", str(work), wanted], check=True)

    sys.path.insert(0, str(work / "modules"))
    asyncio.run(install_headers(work))
    headers = work / "prefix/include/onnxruntime/core/session"
    shutil.copytree(headers, folder / "include", dirs_exist_ok=True)

    for part in ("lib", "notices"):
        (folder / part).mkdir(exist_ok=True)
    with zipfile.ZipFile(next(work.glob("onnxruntime-*.whl"))) as wheel:
        for name in ("LICENSE", "ThirdPartyNotices.txt"):
            (folder / "notices" / name).write_bytes(wheel.read(f"onnxruntime/{name}"))
        library = wheel.read(f"onnxruntime/capi/libonnxruntime.so.{LIBRARY_VERSION}")
    # Last, and whole, since it marks the folder as done.
    (folder / "lib/part").write_bytes(library)
    (folder / "lib/part").rename(folder / "lib/libonnxruntime.so.1")


if __name__ == "__main__" and not Path(sys.argv[1], "lib/libonnxruntime.so.1").exists():
    with tempfile.TemporaryDirectory() as scratch:
        fetch(Path(sys.argv[1]), sys.argv[2], Path(scratch))
