"""A small kernel in a copy of the compiler's package, run in processes of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numba.core.errors import NumbaError

from halfstreet.engines.cfr import compiler

KERNEL = """
import numpy as np
from small.compiler import kernel
from small.lanes import filled, summed

@kernel
def count(table):
    return summed(filled(table, 1))

print(int(count(np.zeros((1, 16)))))
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))\n"


@pytest.fixture
def package(tmp_path):
    (folder := tmp_path / "small").mkdir()
    for name in "compiler.py", "lanes.py":
        shutil.copy(Path(compiler.__file__).with_name(name), folder)
    (folder / "__init__.py").touch()
    (folder / "count.py").write_text(KERNEL)
    return folder


def run(package, **environment):
    """What the kernel returns, and what is said on the way."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(package / "kept")} | environment
    command = [sys.executable, "-B", "-m", "small.count"]
    done = subprocess.run(command, cwd=package.parent, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return int(done.stdout), done.stderr.splitlines()


def test_a_damaged_file_is_compiled_again_and_kept(package):
    assert run(package) == (16, [compiler._COMPILING])
    for suffix in "nbi", "nbc":
        [file] = package.rglob(f"*.{suffix}")
        file.write_bytes(b"")
        assert run(package) == (16, [compiler._COMPILING])
    assert run(package) == (16, [])


def test_a_change_to_the_lanes_runs_no_stale_kernel(package):
    run(package)
    lanes = package / "lanes.py"
    lanes.write_text(lanes.read_text().replace("WIDTH = 16", "WIDTH = 8"))
    assert run(package) == (8, [compiler._COMPILING])


def test_with_no_folder_to_write_in_it_still_runs(package):
    (blocked := package / "__pycache__").touch()
    folders = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(blocked))
    assert run(package, **folders) == (16, [compiler._NOT_KEPT])


def test_with_a_full_disk_it_still_runs(package):
    (package / "count.py").write_text(KERNEL.replace("print(", FULL_DISK + "print("))
    assert run(package) == (16, [compiler._COMPILING, compiler._NOT_KEPT])


def test_with_the_compiler_turned_off_cfr_is_refused():
    command = [sys.executable, "-m", "halfstreet", "solve", "kuhn", "--method", "cfr"]
    done = subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True)
    [message] = done.stderr.splitlines()
    assert (done.returncode, "NUMBA_DISABLE_JIT is set" in message) == (2, True)


def test_kernels_count_no_references_and_so_cannot_allocate():
    with pytest.raises(NumbaError, match="NRT"):
        compiler.kernel(lambda: np.empty(1))()
