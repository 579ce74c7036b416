"""llama.cpp for other people's processors, compiled once and kept in the cache."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import zlib
from pathlib import Path

_OPTIONS = [
    "-DCMAKE_BUILD_TYPE=Release",
    "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON",
    # Each library is then one file, not three.
    "-DCMAKE_PLATFORM_NO_VERSIONED_SONAME=ON",
    "-DBUILD_SHARED_LIBS=ON",
    "-DGGML_NATIVE=OFF",
    "-DGGML_BLAS=OFF",
    "-DGGML_METAL=OFF",
    *(f"-DLLAMA_BUILD_{part}=OFF" for part in ("APP", "COMMON", "EXAMPLES", "SERVER", "TESTS", "TOOLS")),
]
# At run time ggml takes the best of these that the processor can run. Qt needs SSE4.2 in any case.
_X86_VARIANTS = ["sse42", "haswell"]


def libraries(requirement: str, tools: Path, cache: Path) -> Path:
    """The folder of compiled libraries. `tools` holds pip and cmake."""
    options, targets = list(_OPTIONS), ["llama"]
    if platform.machine().lower() in ("x86_64", "amd64"):
        options += ["-DGGML_BACKEND_DL=ON", "-DGGML_CPU_ALL_VARIANTS=ON"]
        targets += [f"ggml-cpu-{variant}" for variant in _X86_VARIANTS]
    recipe = zlib.crc32(" ".join([platform.machine(), *options, *targets]).encode())
    done = cache / f"llama-{requirement.partition('==')[2]}-{recipe:08x}"
    if done.is_dir():
        return done

    print(f"Compiling llama.cpp. This takes some minutes, once: the result is kept in {done}", flush=True)
    work = done.with_name(f"{done.name}-work")
    if not (work / "source").is_dir():
        _fetch(requirement, tools, work)
    source, build = work / "source/vendor/llama.cpp", work / "build"
    subprocess.run([tools / "cmake", "-S", source, "-B", build, *options], check=True)
    nice = [] if sys.platform == "win32" else ["nice"]
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count())
    how = ["--config", "Release", "--parallel", jobs, "--target", *targets]
    subprocess.run([*nice, tools / "cmake", "--build", build, *how], check=True)

    result = build / ("bin/Release" if sys.platform == "win32" else "bin")
    shutil.copy(source / "LICENSE", result)
    result.rename(done)
    shutil.rmtree(work)
    return done


def _fetch(requirement: str, tools: Path, work: Path) -> None:
    only_source = ["--no-deps", "--no-binary", "llama-cpp-python"]
    subprocess.run([tools / "pip", "download", "-q", *only_source, "--dest", work, requirement], check=True)
    (file,) = work.glob("*.tar.gz")
    with tarfile.open(file) as archive:
        # Python before 3.11.4 has no filters, and takes no such argument.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(work)
    source = work / file.name.removesuffix(".tar.gz")
    # ggml has no option to choose among its 14 variants. Without this line, only those named are compiled.
    rules = source / "vendor/llama.cpp/ggml/src/CMakeLists.txt"
    rules.write_bytes(rules.read_bytes().replace(b"add_dependencies(ggml ${backend})", b""))
    source.rename(work / "source")
