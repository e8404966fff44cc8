"""What is installed where."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
NEEDS = {each.name: each for each in map(Requirement, PROJECT["project"]["dependencies"])}
PLAIN_KERNEL = "#1 SMP PREEMPT Tue Mar 5 12:00:00 CST 2024"


def gets_calamine(python, system, machine, release, version):
    environment = {
        "python_version": python,
        "sys_platform": system,
        "platform_machine": machine,
        "platform_release": release,
        "platform_version": version,
    }
    return NEEDS["python-calamine"].marker.evaluate(environment)


@pytest.mark.parametrize("machine", ["aarch64", "armv7l", "armv8l"])
@pytest.mark.parametrize("release", ["4.14.186+", "4.19.191-gdd76bb3c5a96", "5.10.43-android12-9"])
@pytest.mark.parametrize(
    ("python", "system"), [("3.11", "linux"), ("3.12", "linux"), ("3.13", "android")]
)
def test_no_android_phone_has_to_build_calamine(python, system, machine, release):
    assert not gets_calamine(python, system, machine, release, PLAIN_KERNEL)


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize(
    "computer",
    [
        ("linux", "x86_64", "6.8.5-301.fc40.x86_64", PLAIN_KERNEL),
        ("linux", "aarch64", "6.6.31+rpt-rpi-v8", "#1 SMP PREEMPT Debian 1:6.6.31-1+rpt1"),
        ("linux", "aarch64", "6.8.0-31-generic", "#31-Ubuntu SMP PREEMPT_DYNAMIC"),
        ("darwin", "arm64", "23.5.0", "Darwin Kernel Version 23.5.0"),
        ("darwin", "x86_64", "21.6.0", "Darwin Kernel Version 21.6.0"),
        ("win32", "AMD64", "10", "10.0.19045"),
        ("win32", "ARM64", "11", "10.0.22631"),
    ],
)
def test_computers_get_calamine(python, computer):
    assert gets_calamine(python, *computer)


def test_other_linux_on_arm_gets_calamine_once_python_can_tell_it_from_android():
    fedora = ("linux", "aarch64", "6.8.5-301.fc40.aarch64", PLAIN_KERNEL)
    assert (gets_calamine("3.12", *fedora), gets_calamine("3.13", *fedora)) == (False, True)
