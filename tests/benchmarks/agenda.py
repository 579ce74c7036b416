"""One week's agenda from a heavy user's calendar: Yukkai beside icalendar and khal, as whole processes.

Run it with the Python that Yukkai is installed in. The peers go into a throwaway environment.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date
from pathlib import Path
from typing import NamedTuple

from yukkai_tray.sources.items import Window
from yukkai_tray.sources.library import Library

WORKLOAD = Path(__file__).resolve().parents[3] / "shared" / "tools" / "workload.py"
WEEK = Window(date(2027, 3, 10), date(2027, 3, 17))
PEERS = ["icalendar", "recurring-ical-events", "khal"]
SOURCES = {"calendar.ics": "calendar", "vdir": "calendar", "todo.txt": "tasks", "notes": "notes"}

ICALENDAR = """
import datetime, pathlib, sys, zoneinfo
import icalendar, recurring_ical_events
calendar = icalendar.Calendar.from_ical(pathlib.Path(sys.argv[1]).read_bytes())
zone = zoneinfo.ZoneInfo("Europe/Berlin")
week = [datetime.datetime.fromisoformat(day).replace(tzinfo=zone) for day in sys.argv[2:]]
print(len(recurring_ical_events.of(calendar).between(*week)))
"""
KHAL = """
[calendars]
[[workload]]
path = {vdir}
[sqlite]
path = {home}/khal.db
[locale]
local_timezone = Europe/Berlin
default_timezone = Europe/Berlin
timeformat = %H:%M
dateformat = %Y-%m-%d
longdateformat = %Y-%m-%d
datetimeformat = %Y-%m-%d %H:%M
longdatetimeformat = %Y-%m-%d %H:%M
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    events: int


class Bench:
    def __init__(self, folder, runs):
        self.folder, self.runs, self.home = folder, runs, folder / "home"
        # Every program runs from compiled bytecode, as it does once installed.
        self.environment = {**os.environ, "TZ": "Europe/Berlin", "YUKKAI_HOME": str(self.home)}
        self.environment["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def once(self, command, count, cached):
        if not cached:
            shutil.rmtree(self.home, ignore_errors=True)
            self.home.mkdir()
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=self.environment, text=True) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            sys.exit(f"{command[0]} failed")
        return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), count(output))

    def median(self, name, command, count, cached=False):
        if not cached:
            self.once(command, count, cached)  # Compiles the bytecode and warms the system's file cache.
        runs = sorted(self.once(command, count, cached) for _ in range(self.runs))
        run = runs[len(runs) // 2]
        print(f"{name:40}{run.seconds:8.3f} s{run.megabytes:7.0f} MB{run.events:7} events")
        return run

    def yukkai(self, name, source, cached=False):
        program = Path(sys.executable).with_name("yukkai")
        command = [program, "agenda", source, "--from", str(WEEK.start), "--to", str(WEEK.end), "--json"]
        return self.median(f"yukkai, {name}", command, lambda text: len(json.loads(text)["events"]), cached)


def workload(folder, scale, seed):
    subprocess.run([sys.executable, WORKLOAD, folder, f"--scale={scale}", f"--seed={seed}"], check=True)
    return folder


def install_peers(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", *PEERS], check=True)
    return folder


def compare(bench, data, peers):
    export, vdir, config = data / "calendar.ics", data / "vdir", bench.folder / "khal.conf"
    config.write_text(KHAL.format(vdir=vdir, home=bench.home))
    icalendar = [peers / "bin" / "python", "-c", ICALENDAR, export, *map(str, WEEK)]
    khal = [peers / "bin" / "khal", "-c", config, "list", "--day-format=", "--format={uid}"]
    khal += [str(WEEK.start), "7d"]

    def lines(text):
        return len(text.split())

    theirs = [
        bench.median("icalendar, export", icalendar, int),
        bench.median("khal, vdir", khal, lines),
        bench.median("khal, vdir, cached", khal, lines, cached=True),
    ]
    ours = [
        bench.yukkai("export", export),
        bench.yukkai("vdir", vdir),
        bench.yukkai("vdir, cached", vdir, True),
    ]
    if len({run.events for run in [theirs[0], *ours]}) != 1:
        sys.exit("Yukkai and icalendar found different numbers of events")
    names = ["icalendar on the export", "khal on the vdir", "khal from its cache"]
    for name, peer, own in zip(names, theirs, ours, strict=True):
        print(f"{peer.seconds / own.seconds:5.1f} times as fast as {name}")
    return {"calendar.ics": ours[0], "vdir": ours[1]}


def unchanged(data):
    library = Library()

    def milliseconds(names):
        began = time.perf_counter()
        for name in names:
            library.read(str(data / name), SOURCES[name], WEEK)
        return (time.perf_counter() - began) * 1000

    milliseconds(SOURCES)
    for calendar in ("calendar.ics", "vdir"):
        again = statistics.median(milliseconds([calendar, "todo.txt", "notes"]) for _ in range(9))
        print(f"{again:5.1f} ms to read unchanged sources: {calendar}, tasks and notes")


def growth(bench, data, small):
    for name, before in small.items():
        after = bench.yukkai(f"{name} at scale 10", data / name)
        slower, larger = after.seconds / before.seconds, after.megabytes / before.megabytes
        print(f"{slower:5.1f} times the time, {larger:.1f} times the memory")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--peers", type=Path, help="an environment that already has the peers")
    parser.add_argument("--growth", action="store_true", help="also measure ten times the data")
    arguments = parser.parse_args()
    if not WORKLOAD.is_file():
        sys.exit(f"The workload script is not at {WORKLOAD}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bench, data = Bench(folder, arguments.runs), workload(folder / "1", 1, arguments.seed)
        small = compare(bench, data, arguments.peers or install_peers(folder / "peers"))
        if arguments.growth:
            growth(bench, workload(folder / "10", 10, arguments.seed), small)
        # Last, because a child's peak memory starts from its parent's.
        unchanged(data)


if __name__ == "__main__":
    main()
