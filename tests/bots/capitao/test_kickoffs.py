import os

import pytest

from bots.capitao.formations import GUARD, PRESS
from common.state import NEUTRAL, Phase
from training.arena.rules import Referee

KICKOFFS = int(os.environ.get("RLFLEET_KICKOFFS", "30"))
AT_THE_BALL_UU = 700.0


def kickoff(field, seed, starts_s):
    """How many of our cars are at the ball at the first touch; none if there is no touch in 6 s."""
    world, began = field.world, None
    world.touch = None
    for index in range(len(starts_s)):
        world.answer(index, NEUTRAL)
    for packet in Referee(world, 60, seed).packets():
        began = world.time + 3.0 if began is None else began
        field.asleep = {index for index, start_s in enumerate(starts_s) if world.time < began + start_s}
        if packet.phase is not Phase.COUNTDOWN or world.tick % 8 == 0:
            field.exchange(packet)
        if world.touch:
            return sum(player.car.pos.length() < AT_THE_BALL_UU for player in packet.players[:-1])
        if world.time > began + 6.0:
            return 0


def test_exactly_one_car_goes_with_late_starts_and_bad_comms(pitch):
    field = pitch(loss=0.2, delay_s=0.5)
    takers = []
    for seed in range(KICKOFFS):
        starts_s = [field.rng.choice((-3.0, field.rng.uniform(-1.0, 2.0))) for _ in field.bots]
        field.bots = [
            type(bot)(bot.seat) if s > -3.0 else bot for bot, s in zip(field.bots, starts_s, strict=True)
        ]
        takers.append(kickoff(field, seed, starts_s))
    assert {seed: count for seed, count in enumerate(takers) if count != 1} == {}
    assert not any(bot.errors for bot in field.bots)


def test_a_formation_that_leaks_goals_is_dropped(pitch):
    field = pitch()
    leader, packet, used = field.bots[0], Referee(field.world, 60, seed=0).packet(Phase.COUNTDOWN), []
    for goals in range(4):
        leader.act(packet._replace(time=10.0 * goals, score=(0, goals)))
        used.append(leader.policy.formations.current)
    assert used == [PRESS, PRESS, PRESS, GUARD]


@pytest.mark.parametrize("alone", range(3))
def test_one_car_that_runs_takes_it_from_any_spot(pitch, alone):
    starts_s = [-3.0 if index == alone else 99.0 for index in range(3)]
    assert [kickoff(pitch(), seed, starts_s) for seed in range(2)] == [1, 1]
