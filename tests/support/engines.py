"""Real Hive 2.3 and Spark 4, from the jars of conda-forge's pyspark, in one JVM.

The JVM has no network. Every location, whatever its scheme and host, is a folder of one scratch
tree: hdfs://nn:8020/a/b, obs://bucket/a/b and /a/b all mean <tree>/a/b.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

OPENED = "lang lang.invoke lang.reflect io net nio util util.concurrent util.concurrent.atomic"
JVM_FLAGS = [
    *(f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in OPENED.split()),
    *(f"--add-opens=java.base/sun.{name}=ALL-UNNAMED" for name in ("nio.ch", "util.calendar")),
    *["-Xmx3g", "-Xss8m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"],
    *["-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-Dderby.system.durability=test"],
    "-Dorg.apache.logging.log4j.level=ERROR",
]
# Brings up the loopback device of a new network namespace, then becomes the given command.
LOOPBACK_UP = (
    "import fcntl, os, socket, struct, sys;"
    "fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH22x', b'lo', 0x41));"
    "os.execvp(sys.argv[1], sys.argv[1:])"
)
NO_NETWORK = ["unshare", "--map-root-user", "--net", sys.executable, "-c", LOOPBACK_UP]
TOKEN = r"""--[^\n]*|/\*.*?\*/|'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"|`[^`]*`|\w+|\S"""
# Hive touches these LLAP types even when LLAP is off, and pyspark leaves their jars out.
LLAP = "package org.apache.hadoop.hive.llap"
STUBS = {
    "LlapSigner.java": LLAP + ".security; public interface LlapSigner { interface Signable {} }",
    "LlapProxy.java": LLAP + ".io.api; public class LlapProxy {"
    " public static boolean isDaemon() { return false; } }",
}

Result = dict[str, Any]


def split_statements(script: str) -> list[str]:
    """Split at semicolons outside quotes and comments, dropping leading comments."""
    statements: list[str] = []
    start = None
    for token in re.finditer(TOKEN, script + "\n;", re.DOTALL):
        if token[0] == ";":
            if start is not None:
                statements.append(script[start : token.start()])
            start = None
        elif start is None and not token[0].startswith(("--", "/*")):
            start = token.start()
    return statements


class Lake:
    def __init__(self, work: Path) -> None:
        self.tree = work / "tree"
        self.log = work / "log"
        for name, code in STUBS.items():
            (work / name).write_text(code)
        (work / "hosts").write_text(f"127.0.0.1 localhost {socket.gethostname()}\n")
        prefix = Path(os.environ.get("ENGINE_ENV", sys.prefix))
        jars = next(prefix.glob("lib/python*/site-packages/pyspark/jars"), None)
        if jars is None:
            raise FileNotFoundError(f"no pyspark under {prefix}; `make test` installs it")
        classpath = ["-cp", f"{work}/classes:{jars}/*"]
        env = {
            "PATH": f"{prefix}/lib/jvm/bin:{os.environ['PATH']}",
            "LC_ALL": "C.UTF-8",
            "SPARK_LOCAL_IP": "127.0.0.1",
        }
        source = str(Path(__file__).with_name("EngineServer.java"))
        javac = ["javac", "-proc:none", "-nowarn", *classpath, "-d", "classes", source, *STUBS]
        subprocess.run(javac, cwd=work, env=env, check=True)
        folders = [f"-D{name}={work}" for name in ("java.io.tmpdir", "user.home")]
        java = ["java", *JVM_FLAGS, *folders, f"-Djdk.net.hosts.file={work}/hosts", *classpath]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*NO_NETWORK, *java, "EngineServer"],
                cwd=work,
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()

    def ask(self, **request: object) -> Result:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise RuntimeError(f"the engines stopped:\n{self.log.read_text()[-4000:]}")
        result: Result = json.loads(answer)
        return result

    def reset(self, files: dict[str, bytes] | None = None) -> None:
        """Empty the catalog, and leave only these files in the tree."""
        if error := self.ask().get("error"):
            raise RuntimeError(error)
        shutil.rmtree(self.tree, ignore_errors=True)
        self.tree.mkdir()
        for name, content in (files or {}).items():
            (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
            (self.tree / name).write_bytes(content)

    def run(self, engine: str, script: str, make_databases: bool = True) -> list[Result]:
        """Run a script up to its first error, which is raised."""
        results = []
        for sql in split_statements(script):
            results.append(self.ask(engine=engine, sql=sql, makeDatabases=make_databases))
            if "error" in results[-1]:
                raise RuntimeError(f"{engine} refuses\n{sql[:3000]}\n{results[-1]['error']}")
        return results

    def rows(self, engine: str, script: str) -> list[list[str | None]]:
        """The rows of all the script's queries, as text."""
        return [row for result in self.run(engine, script) for row in result.get("rows", [])]
