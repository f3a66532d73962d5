"""Lessons from real `.replay` files, by way of rlgym-tools."""

import re
import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from bots.neurocket.observation import observe
from bots.neurocket.scene import DEMOLISHED, JUMP_HELD
from common.physics.constants import BACK_WALL_Y, BALL_REST_Z
from training.imitation.lessons import Lesson, button_lesson

MAX_REPLAY_BYTES = 50_000_000
OTHER_MODES = re.compile("hoops|shattershot|labs_|ko_|throwback", re.IGNORECASE)  # in a map's name
OTHER_RULES = {  # by a name in the file's table of objects, as these modes keep soccar's map and ball size
    b"Archetypes.SpecialPickups": "its cars have power-ups, as in Rumble",
    b"Archetypes.Ball.Ball_God": "its ball steers itself, as in Heatseeker",
}
MIN_NOSE_COSINE = 0.9  # between a fast car's nose and its course; the median is 0.999 in a sound file
BALL_SIZE_TOLERANCE = 6.0
JUMP = 5  # of RLGym's eight inputs


class UnusableReplayError(Exception):
    """The message is the reason."""


def read_replay(path: Path, check_in: Callable[[], None]) -> Lesson | str:
    """The lesson, or why there is none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _lesson(path, check_in)
    except UnusableReplayError as error:
        return str(error)
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    except (ValueError, LookupError, TypeError, AssertionError, AttributeError) as error:
        if "InsufficientData" in str(error):
            return "the file is cut short, or is not a replay"
        return f"the parser cannot read it ({type(error).__name__}: {' '.join(str(error).split())[:120]})"


def _lesson(path: Path, check_in: Callable[[], None]) -> Lesson:
    from rlgym_tools.rocket_league.replays.convert import replay_to_rlgym

    from training.dqn.gym_states import gym_scene

    replay = _parse(path)
    if OTHER_MODES.search(map_name := replay.metadata["game"]["map_name"] or ""):
        raise UnusableReplayError(f"it is not soccar on a standard field (the map is {map_name})")
    _check_ball(replay.ball_df[["pos_y", "pos_z"]].dropna().to_numpy(float))
    _check_rotations(
        np.concatenate([car[_MOTION].dropna().to_numpy(float) for car in replay.player_dfs.values()])
    )

    replay.player_dfs = dict(sorted(replay.player_dfs.items()))  # they come in the file system's order
    scenes, controls, fresh = [], [], []
    for frame in replay_to_rlgym(replay, interpolation="none"):
        check_in()
        scenes.append(gym_scene(frame.state)[0])
        controls.append([frame.actions[car] for car in frame.state.cars])
        fresh.append([frame.update_age[car] == 0 for car in frame.state.cars])  # others repeat an old state
    table, pressed = np.array(scenes), np.array(controls, np.float32)
    table[1:, 1:, JUMP_HELD] = pressed[:-1, :, JUMP]  # the converter's is this frame's, which is the answer
    observations, flips = observe(table, pressed.shape[1])
    usable = (np.array(fresh) & (table[:, 1:, DEMOLISHED] == 0)).ravel()
    pressed = pressed.reshape(len(usable), -1)
    usable &= np.isfinite(observations).all(axis=1) & np.isfinite(pressed).all(axis=1)
    return button_lesson(observations[usable], flips[usable], pressed[usable])


_MOTION = ["pos_z", "vel_x", "vel_y", "quat_w", "quat_x", "quat_y", "quat_z"]


def _parse(path: Path) -> Any:
    """From a copy, as the parser names its output after the file and misreads some names."""
    from rlgym_tools.rocket_league.replays.parsed_replay import ParsedReplay

    if path.stat().st_size > MAX_REPLAY_BYTES:
        raise UnusableReplayError(f"it is larger than {MAX_REPLAY_BYTES:,} bytes")
    content = path.read_bytes()
    for name, reason in OTHER_RULES.items():
        if name in content:
            raise UnusableReplayError(reason)
    with TemporaryDirectory() as folder:
        copy = Path(folder, "game.replay")
        copy.write_bytes(content)
        return ParsedReplay.load(copy)


def _check_ball(rows: np.ndarray) -> None:
    """A puck, a cube or a ball of another size rests at another height."""
    lowest = np.percentile(rows[np.abs(rows[:, 0]) < BACK_WALL_Y, 1], 2)
    if abs(lowest - BALL_REST_Z) > BALL_SIZE_TOLERANCE:
        raise UnusableReplayError(f"it is not played with soccar's ball (this one rests {lowest:.0f} uu up)")


def _check_rotations(rows: np.ndarray) -> None:
    z, vel_x, vel_y, w, i, j, k = rows.T
    speed = np.hypot(vel_x, vel_y)
    along = (1 - 2 * (j * j + k * k)) * vel_x + 2 * (i * j + w * k) * vel_y
    driving = (z < 25.0) & (speed > 1000.0)
    if not np.median(along[driving] / speed[driving]) > MIN_NOSE_COSINE:
        raise UnusableReplayError(
            "the parser gets its cars' rotations wrong, as it does for files before 2019"
        )
