#!/usr/bin/env python3
"""Races the first track of a desktop pack through ctypes, then rewinds to its tenth second and goes on again.

Usage: race.py LIBCHICANE PACK.zip
"""

import ctypes
import json
import sys
import zipfile
from ctypes import POINTER, byref, c_bool, c_char, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

TICKS_PER_SECOND = 120
LAST_TICK = 30 * 60 * TICKS_PER_SECOND
EVENT_LAP = 1


class Error(ctypes.Structure):
    _fields_ = [("text", c_char * 512)]


class Event(ctypes.Structure):
    _fields_ = [("speed", c_double), ("kind", c_int32), ("racer", c_int32), ("object", c_int32), ("number", c_int32)]


def open_library(path: str) -> ctypes.CDLL:
    """Declares the functions that this script calls, as chicane.h has them."""
    library = ctypes.CDLL(path)
    for name, result, arguments in [
        ("level_load", c_void_p, [c_char_p, c_size_t, POINTER(Error)]),
        ("level_destroy", None, [c_void_p]),
        ("race_start", c_void_p, [c_void_p, c_void_p, POINTER(Error)]),
        ("race_step", None, [c_void_p]),
        ("race_tick", c_uint32, [c_void_p]),
        ("race_finished", c_bool, [c_void_p]),
        ("race_hash", c_uint64, [c_void_p]),
        ("race_event", c_bool, [c_void_p, c_int32, POINTER(Event)]),
        ("race_snapshot", c_void_p, [c_void_p]),
        ("race_restore", c_bool, [c_void_p, c_void_p, POINTER(Error)]),
        ("race_destroy", None, [c_void_p]),
        ("snapshot_destroy", None, [c_void_p]),
    ]:
        function = getattr(library, "chicane_" + name)
        function.restype, function.argtypes = result, arguments
    return library


def run(library: ctypes.CDLL, race: int, last_tick: int) -> list[str]:
    """Steps until that tick or the finish, and returns a line for each lap."""
    laps = []
    event = Event()
    while not library.chicane_race_finished(race) and library.chicane_race_tick(race) < last_tick:
        library.chicane_race_step(race)
        index = 0
        while library.chicane_race_event(race, index, byref(event)):
            if event.kind == EVENT_LAP:
                seconds = library.chicane_race_tick(race) / TICKS_PER_SECOND
                laps.append(f"Racer {event.racer + 1} ends lap {event.number} at {seconds:.2f} s")
            index += 1
    return laps


def main(library_path: str, pack_path: str) -> int:
    library = open_library(library_path)
    with zipfile.ZipFile(pack_path) as pack:
        data = pack.read(json.loads(pack.read("manifest.json"))["tracks"][0]["level"])
    error = Error()
    level = library.chicane_level_load(data, len(data), byref(error))
    race = level and library.chicane_race_start(level, None, byref(error))
    if not race:
        print(f"{pack_path}: {error.text.decode()}", file=sys.stderr)
        return 2

    laps = run(library, race, 10 * TICKS_PER_SECOND)
    snapshot = library.chicane_race_snapshot(race)
    print("\n".join(laps + run(library, race, LAST_TICK)))
    first = library.chicane_race_hash(race)
    library.chicane_race_restore(race, snapshot, None)
    run(library, race, LAST_TICK)
    second = library.chicane_race_hash(race)
    print(f"State hash {first:016x}, and after rewinding {second:016x}")

    library.chicane_snapshot_destroy(snapshot)
    library.chicane_race_destroy(race)
    library.chicane_level_destroy(level)
    return 0 if first == second else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
