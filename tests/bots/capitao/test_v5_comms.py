"""Three installed Capitães, each in a process of its own, on RLBot v5's own client."""

import pytest

pytest.importorskip("rlbot.managers")

from bots.capitao import tmcp
from bots.capitao.orders import Stance
from training.arena.entrants import make_driver
from training.arena.relay import Relay
from training.arena.rules import Referee
from training.arena.world import World
from training.install.installer import plan


def test_a_crew_forms_through_the_v5_client(tmp_path):
    (installation,) = plan(tmp_path / "João Área", "capitao", v4=False, draw=False)
    installation.carry_out()
    drivers = [*(make_driver(str(installation.config)) for _ in range(3)), make_driver("idle")]
    world = World([(driver.name, index // 3) for index, driver in enumerate(drivers)], seed=0)
    calls = []
    with Relay(world, drivers) as relay:
        referee = Referee(world, 60, seed=0)
        relay.start(next(referee.packets()))
        for packet in referee.packets():
            if world.touch:  # its packet would bring the orders for open play
                break
            for answer in relay.exchange(packet).values():
                calls += [(message.index, tmcp.decode(message)) for message in answer.messages]

    assert {index for index, call in calls if call.capitao.orders} == {0}  # so the others heard it
    assert all(call.team is None and call.index is None for _, call in calls)
    orders = [call.capitao.orders for index, call in calls if index == 0][-1]
    taker = world.touch.player_id - 1
    assert [index for index, order in orders.items() if order.stance is Stance.KICKOFF] == [taker]
    assert {index for index, call in calls if isinstance(call.action, tmcp.Ball)} == {taker}
