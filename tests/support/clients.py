"""The real `beeline` and `spark-sql`, and a `gsql` that fronts the stand-in, as commands on a PATH.

beeline is Hive 3.1's, and talks to a HiveServer2 on the loopback device of the engines' own
network. spark-sql shares Hive 3.1's metastore.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from support import installations
from support.engines import Lake
from support.standin import StandIn


def write_command(path: Path, words: list[str]) -> None:
    path.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
    path.chmod(0o755)


class Clients:
    def __init__(self, lake: Lake, dws: StandIn, spark: str = "spark3") -> None:
        self.home = lake.work / f"clients-{spark}"
        self.home.mkdir(exist_ok=True)
        lake.listen("hive3", "hiveserver2", installations.HIVESERVER_PORT)
        hive = installations.installation("hive3")
        beeline = [f"{hive.java}/java", *lake.java_flags(self.home), "-cp", hive.classpath]
        write_command(
            self.home / "beeline", [*lake.in_network, *beeline, "org.apache.hive.beeline.BeeLine"]
        )

        # The client gets the settings of the tests' own Spark, and its scratch file system.
        configuration = lake.jvm(f"{spark}+hive3").classes
        defaults = installations.SPARK_SETTINGS | {
            "spark.driver.defaultJavaOptions": " ".join(lake.java_flags(self.home)[1:]),
        }
        lines = "".join(f"{key} {value}\n" for key, value in defaults.items())
        (configuration / "spark-defaults.conf").write_text(lines)
        spark_home = installations.spark_home(spark)
        write_command(self.home / "spark-sql", [*lake.in_network, f"{spark_home}/bin/spark-sql"])

        write_command(
            self.home / "gsql",
            [sys.executable, "-m", "support.gsql", str(dws.folder), str(lake.tree)],
        )
        self.environment = lake.environment | {
            "PATH": f"{self.home}:{os.environ['PATH']}",
            "PYTHONPATH": str(Path(__file__).resolve().parents[1]),
            "JAVA_HOME": str(installations.java17().parent),
            "SPARK_HOME": str(spark_home),
            "SPARK_CONF_DIR": str(configuration),
            "HIVE_URL": f"jdbc:hive2://localhost:{installations.HIVESERVER_PORT}",
            **dict.fromkeys(["DWS_HOST", "DWS_PORT", "DWS_DATABASE", "DWS_USER"], "stand-in"),
        }

    def shell(self, commands: str, folder: Path) -> str:
        """Run commands without a terminal, up to the first that fails; return what they print."""
        done = subprocess.run(
            ["bash", "-ec", commands],
            cwd=folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=600,
        )
        printed = done.stdout.decode()
        if done.returncode:
            raise RuntimeError(f"{commands}\n{printed[-2000:]}\n{done.stderr.decode()[-4000:]}")
        return printed
