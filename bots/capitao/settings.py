"""What `capitao@FILE` can set: a switch for each part, and any of the numbers that it shares with Primus."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from common.checking import checked
from common.settings import Settings, checked_settings
from common.toml_files import read_toml


class Switches(BaseModel, strict=True, extra="forbid", frozen=True):
    passes: bool = True  # a receiver sets off before the touch
    centres: bool = True
    rebounds: bool = True
    kickoff_formations: bool = True
    reserved_pads: bool = True
    hand_over: bool = True
    bids: bool = True  # the ball goes to the car with the best touch
    lanes: bool = True  # the others steer round a called ball
    screens: bool = True  # a car upfield of a shot drives into their keeper
    keeper: bool = True  # the last car back stays deep, and leaves doubtful balls to the others
    planned_defence: bool = True
    opponent_model: bool = True
    defence_style: Literal["active", "passive", "eclectic"] = "eclectic"  # without the opponent model


def load_capitao_settings(file: Path) -> tuple[Settings, Switches]:
    values = read_toml(file)
    switches = {name: values.pop(name) for name in Switches.model_fields if name in values}
    return checked_settings(values, file, Switches.model_fields), checked(Switches, switches, file)
