import json
import os
import select
import signal
import subprocess
import sys
import time

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send one process a Ctrl-C")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_ctrl_c_at_a_full_pipe_leaves_whole_json(tmp_path, unbuffered):
    (tmp_path / "many.yaml").write_text("---\ngame: klondike\nseed: 1\n" * 1500)
    command = [sys.executable, "-m", "solitaire_cli", "verify", "many.yaml", "--json", "--jobs", "1"]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        # The first write is larger than the pipe, so it waits for this reader.
        select.select([process.stdout], [], [], 30)
        process.send_signal(signal.SIGINT)
        time.sleep(0.2)
        report = json.loads(process.stdout.read())
    assert (process.returncode, report["error"]["kind"]) == (130, "interrupted")
