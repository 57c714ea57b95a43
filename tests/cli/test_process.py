import os
import shlex
import subprocess
import sys
import time

import psutil
import pytest

COMMAND = [sys.executable, "-m", "halfstreet"]


def in_shell(line, folder):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], cwd=folder, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["solve kuhn", "solve kuhn-n -p n=60 --json", "--help"])
def test_a_full_standard_output_is_one_message(tmp_path, arguments):
    message = "standard output cannot be written: No space left on device. Send it somewhere else.\n"
    assert in_shell(f"{arguments} >/dev/full", tmp_path) == (2, "", message)


def test_a_closed_standard_output_is_one_message_and_the_file_is_still_saved(tmp_path):
    message = "standard output cannot be written: it is closed. Send it somewhere else.\n"
    assert in_shell("solve kuhn -o kuhn.json >&-", tmp_path) == (2, "", message)
    assert "-1/18" in (tmp_path / "kuhn.json").read_text()


def test_closed_input_and_error_streams_change_nothing(tmp_path):
    assert in_shell("solve akq <&- 2>&-", tmp_path) == in_shell("solve akq", tmp_path)
    assert in_shell("solve no-such-game 2>&-", tmp_path) == (2, "", "")


def test_sigterm_saves_what_is_done_and_leaves_no_worker_or_draft(tmp_path):
    arguments = shlex.split("sweep kuhn --in B --from 1 --to 2 --steps 10000 --workers 2 -o part.csv")
    with psutil.Popen([*COMMAND, *arguments], cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as sweep:
        while sum(worker.cpu_times().user for worker in sweep.children(recursive=True)) < 2:
            assert sweep.poll() is None
            time.sleep(0.05)
        workers = sweep.children(recursive=True)
        sweep.terminate()
        sweep.terminate()
        assert (sweep.stderr.read(), sweep.wait(60)) == (b"", 130)
    assert not psutil.wait_procs(workers, 10)[1]
    [table] = tmp_path.iterdir()
    assert table.read_text().splitlines()[1].startswith("1,-0.0555")
