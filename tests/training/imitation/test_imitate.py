import shutil
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("torch")

from bots.neurocket.buttons import NAMES, PRESSES
from bots.neurocket.checkpoint import load_checkpoint
from bots.neurocket.observation import FEATURES, IS_ON_GROUND
from training.dqn.settings import load_settings
from training.imitation.fitting import accuracy, baseline, fit
from training.imitation.lessons import Lesson, button_lesson
from training.imitation.sample import Sample
from training.imitation.watching import watch

REPLAYS = Path(__file__).parents[4] / "shared" / "replays"


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("on_ground", [False, True])
def test_each_action_s_own_buttons_are_read_as_that_action(flipped, on_ground):
    seen = np.zeros((len(NAMES), FEATURES), np.float32)
    seen[:, IS_ON_GROUND] = on_ground
    _, allowed, actions = button_lesson(seen, np.full(len(NAMES), flipped), np.float32(PRESSES[flipped]))
    assert (actions[allowed[0]] == np.flatnonzero(allowed[0])).all()


def test_thousands_of_games_leave_a_bounded_and_fair_sample():
    sample, rng = Sample(limit=1000), np.random.default_rng(0)
    for game in range(2000):
        sample.add(Lesson(np.zeros((50, 1)), np.ones((50, 1)), np.full(50, game)), rng)
        assert sum(len(part[0]) for part in sample._parts) <= 1250
    games = sample.lesson().actions
    assert len(games) == 1000 and np.mean(games < 1000) == pytest.approx(0.5, abs=0.05)


def test_watching_a_bot_teaches_its_buttons(rlfleet, tmp_path):
    done = rlfleet("imitate", "chaser", "--out", tmp_path, "--games", 3, "--epochs", 8, "--json")
    assert (done.json["games"], done.json["held_out_games"]) == (2, 1)
    assert done.json["accuracy"] > max(0.75, done.json["baseline"])
    assert load_checkpoint(tmp_path / "best.npz").actions == "controls"
    assert "is there already" in rlfleet("imitate", "chaser", "--out", tmp_path).stderr


def test_watching_primus_teaches_its_plays():
    settings = load_settings(None, "plays")
    taught, held_out = (watch("primus", settings, 15.0, 0, number, lambda: None) for number in (1, 3))
    network = fit(taught, settings, 30, 0, lambda done: None)
    assert accuracy(network, held_out) > baseline(taught, held_out) + 0.3


@pytest.mark.skipif(not REPLAYS.is_dir(), reason="needs ../shared/replays")
def test_unsound_replays_are_skipped_by_name_and_the_rest_teach(rlfleet, tmp_path):
    folder = tmp_path / "João Área"
    folder.mkdir()
    for name in ("2018-2v2-tournament", "2022-2v2-hoops", "2024-2v2-online", "2026-1v1-high-level"):
        shutil.copyfile(REPLAYS / f"{name}.replay", folder / f"{name}.replay")
    whole = (folder / "2026-1v1-high-level.replay").read_bytes()
    (folder / "cut.replay").write_bytes(whole[:500_000])
    (folder / "same.game.REPLAY").write_bytes(whole)
    (folder / "heat.replay").write_bytes(whole.replace(b"Ball_Default", b"Ball_God"))
    (folder / "rumble.replay").write_bytes(whole + b"Archetypes.SpecialPickups.SpecialPickup_Spring")
    done = rlfleet("imitate", folder, "--out", tmp_path / "out", "--epochs", 2, "--json")
    reasons = {Path(each["file"]).name[:4]: each["reason"] for each in done.json["skipped"]}
    causes = {"2018": "rotations", "2022": "hoops", "cut.": "cut short", "same": "copy"}
    causes |= {"heat": "Heatseeker", "rumb": "Rumble"}
    assert reasons.keys() == causes.keys() and all(causes[name] in reasons[name] for name in causes)
    assert done.json["accuracy"] > done.json["baseline"] and "2022-2v2-hoops.replay" in done.stderr
