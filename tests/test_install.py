"""What is installed or packaged works outside the checkout, without the build's environment."""

import re
import shutil
import subprocess

from support.cli import BINARY, ROOT

BUILD = BINARY.parent


def converts(binary):
    command = [binary, "convert", "-f", "hive", "-t", "dws", "--encoding", "gbk"]
    sql = "CREATE TABLE t (n TINYINT COMMENT '编号');".encode("gbk")
    out = subprocess.run(command, input=sql, env={}, cwd="/", capture_output=True).stdout.decode()
    return "n SMALLINT" in out and "编号" in out


def test_the_binary_needs_only_the_c_library():
    libraries = re.findall(r"(\S+) => ", subprocess.check_output(["ldd", BINARY], text=True))
    assert "libc.so.6" in libraries
    assert all(re.match(r"lib(c|m|pthread|dl|rt)\.so", name) for name in libraries)


def test_another_project_links_the_installed_library(tmp_path):
    prefix, project = tmp_path / "prefix", tmp_path / "project"
    subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], check=True)
    shutil.copytree(ROOT / "examples/library", project)
    assert converts(prefix / "bin/ddlport")
    assert (prefix / "share/man/man1/ddlport.1").read_text().startswith(".TH")
    assert not any("antlr" in header.read_text().lower() for header in prefix.glob("include/*/*"))
    configure = ["cmake", "-G", "Ninja", "-B", "b", f"-DCMAKE_PREFIX_PATH={prefix}"]
    subprocess.run([*configure, "-DCMAKE_CXX_COMPILER=g++"], cwd=project, check=True)
    subprocess.run(["cmake", "--build", "b"], cwd=project, check=True)
    assert "TINYINT -> SMALLINT" in subprocess.check_output([project / "b/example"], text=True)


def test_the_packages_hold_a_working_binary(tmp_path):
    subprocess.run(["cpack", "-B", tmp_path], cwd=BUILD, check=True)
    [archive], [deb] = tmp_path.glob("*.tar.gz"), tmp_path.glob("*.deb")
    for name in (archive, deb, "data.tar.gz"):
        subprocess.run(["cmake", "-E", "tar", "xf", name], cwd=tmp_path, check=True)
    assert converts(next(tmp_path.glob("ddlport-*/bin/ddlport")))
    assert converts(tmp_path / "usr/bin/ddlport")
