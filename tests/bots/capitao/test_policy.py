import numpy as np
import pytest

from bots.capitao import lanes, spots, tmcp
from bots.capitao.capitao import Capitao
from bots.capitao.maps import Defence, Map
from bots.capitao.orders import ON_THE_BALL, Job, Stance
from bots.capitao.settings import Switches
from bots.primus.primus import Primus
from common.state import Ball, car_at
from common.vec import Vec

UPFIELD = 1.5708


def crew(**switches):
    return (lambda seat: Capitao(seat, switches=Switches(**switches)),) * 3


def place(field, ball, *cars, boost=100):
    field.world.place_ball(Ball(Vec(*ball, 93.15)))
    for index, (x, y, yaw) in enumerate(cars):
        field.world.place_car(index, car_at(Vec(x, y, 17.0), yaw, boost=boost))
    return field


def jobs_before_the_touch(field):
    jobs = set()
    field.play(2.5, lambda: field.world.touch or jobs.update(bot.game.order.job for bot in field.bots))
    return jobs


@pytest.mark.parametrize("on", [True, False])
def test_a_second_car_follows_a_shot_in(pitch, on):
    field = place(
        pitch(crew(rebounds=on)),
        (0.0, 2500.0),
        (0.0, -3000.0, UPFIELD),
        (0.0, 500.0, UPFIELD),
        (900.0, -900.0, UPFIELD),
    )
    assert (Job.REBOUND in jobs_before_the_touch(field)) == on


@pytest.mark.parametrize("on", [True, False])
def test_a_ball_in_their_corner_is_centred_to_a_receiver(pitch, on):
    cars = (0.0, -2000.0, UPFIELD), (-3500.0, 3000.0, UPFIELD), (300.0, 800.0, UPFIELD)
    jobs = jobs_before_the_touch(place(pitch(crew(centres=on, passes=False)), (-3000.0, 4300.0), *cars))
    assert (Job.CENTRE in jobs, Job.RECEIVE in jobs) == (on, on)


@pytest.mark.parametrize("on", [True, False])
def test_a_car_upfield_of_a_shot_knocks_their_keeper_out_of_its_way(pitch, on):
    cars = (0.0, -3000.0, UPFIELD), (0.0, -600.0, UPFIELD), (1900.0, 3700.0, 2.6), (0.0, 5000.0, -UPFIELD)
    field = place(pitch(crew(screens=on)), (0.0, 1200.0), *cars).play(2.0)
    keeper = field.world.packet().players[3]
    assert (keeper.demolished or keeper.car.pos.distance(Vec(0.0, 5000.0, 17.0)) > 200.0) == on


@pytest.mark.parametrize("on", [True, False])
def test_the_ball_goes_to_the_car_with_a_shot_and_not_to_the_nearest(pitch, on):
    cars = (0.0, -3000.0, UPFIELD), (0.0, 4700.0, -UPFIELD), (0.0, 1000.0, UPFIELD), (3000.0, -4500.0, 0.0)
    field = place(pitch(crew(bids=on)), (0.0, 4000.0), *cars)
    touchers = []
    field.play(2.5, lambda: field.world.touch and touchers.append(field.world.touch.player_id))
    assert touchers[0] == (3 if on else 2)


def test_a_bid_lapses_at_the_next_touch(pitch):
    field = pitch().play(0.6)
    game = field.bots[0].game
    assert game.bid_of(game.teammates[0]).time > field.world.time
    game.crew.turn_s = field.world.time
    assert game.bid_of(game.teammates[0]) is None


@pytest.mark.parametrize("on", [True, False])
def test_a_car_on_its_way_back_steers_round_a_called_ball(pitch, on):
    field = place(pitch(crew(lanes=on, bids=False)), (0.0, -1500.0), (2000.0, -4500.0, UPFIELD))
    field.world.place_car(1, car_at(Vec(0.0, -4200.0, 17.0), UPFIELD, vel=Vec(0.0, 900.0, 0.0), boost=100))
    field.world.place_car(2, car_at(Vec(50.0, 300.0, 17.0), -UPFIELD, vel=Vec(0.0, -1400.0, 0.0), boost=60))
    track = []
    field.play(1.5, lambda: track.append(field.world.exact_car(2)))
    level = min(track, key=lambda car: abs(car.pos.y + 1500.0))
    assert (abs(level.pos.x) > 400.0 and level.vel.length() > 1200.0) == on


def test_a_car_clears_the_line_of_a_called_shot(pitch):
    field = pitch().play(0.3)
    field.world.place_car(2, car_at(Vec(-1800.0, 1500.0, 17.0), 0.0, vel=Vec(900.0, 0.0, 0.0)))
    game, in_the_way = field.play(0.02).bots[2].game, []
    for step, across in enumerate((-2000.0, 2000.0)):
        now, shot = field.world.time + 0.01 * step, tmcp.Shot(pos=(500, 1500, 93), vel=(across, 0, 0))
        game.crew.hear(field.bots[1].crew.say(now, tmcp.Ball(time=now + 0.3), shot, {}))
        in_the_way.append(lanes.ball_in_our_lane(game, False) is not None)
    assert in_the_way == [True, False]


def test_a_car_that_waits_for_the_rebound_is_not_in_the_way_of_the_shot(pitch):
    cars = (0.0, -4500.0, UPFIELD), (0.0, -2400.0, UPFIELD), (50.0, 2300.0, 0.0)
    field = place(pitch(crew(screens=False, bids=False)), (0.0, 10.0), *cars).play(1.5)
    assert field.bots[2].game.order.job is Job.REBOUND and field.world.exact_car(2).pos.x > 400.0


def test_a_receiver_goes_by_the_called_shot(pitch):
    field = pitch().play(0.3)
    game, places = field.bots[2].game, []
    for step, across in enumerate((-1200.0, 1200.0)):
        now, shot = field.world.time + 0.01 * step, tmcp.Shot(pos=(0, 0, 93), vel=(across, 600, 0))
        game.crew.hear(field.bots[1].crew.say(now, tmcp.Ball(time=now + 0.5), shot, {}))
        places.append(spots.receive(game).x)
    assert places[0] < -500.0 < 500.0 < places[1]


@pytest.mark.parametrize("on", [True, False])
def test_a_striker_whose_plan_is_too_slow_hands_over(pitch, on):
    cars = (
        (0.0, -4500.0, UPFIELD),
        (0.0, -1500.0, UPFIELD),
        (400.0, -1700.0, UPFIELD),
        (0.0, 2200.0, -UPFIELD),
    )
    field = place(pitch(crew(hand_over=on)), (0.0, 0.0 + 10.0), *cars).play(0.02)
    leader, now = field.bots[0], field.world.time
    assert leader.team.ranked()[0].id == 2
    leader.hear(field.bots[1].crew.say(now, tmcp.Ball(time=now + 3.0), None, {}))
    assert leader.team.ranked()[0].id == (3 if on else 2)


@pytest.mark.parametrize("on", [True, False])
def test_two_thirsty_cars_are_not_sent_to_one_pad(pitch, on):
    cars = (-2500.0, -3500.0, 4.0), (-3000.0, 1500.0, UPFIELD), (-2800.0, -3200.0, 4.0)
    field = place(pitch(crew(reserved_pads=on)), (-3000.0, 2500.0), *cars, boost=0).play(0.02)
    field.bots[0].policy.plan()
    pads = [order.target for order in field.bots[0].policy.orders.values() if order.stance is Stance.BOOST]
    assert pads
    assert (len(set(pads)) == len(pads)) == on


@pytest.mark.parametrize("on", [True, False])
def test_the_only_car_back_leaves_a_lost_race_upfield_to_a_crewmate(pitch, on):
    cars = (
        (0.0, -2200.0, UPFIELD),
        (2500.0, 1500.0, -UPFIELD),
        (-3000.0, 4000.0, UPFIELD),
        (0.0, 1200.0, -UPFIELD),
    )
    field = place(pitch(crew(keeper=on)), (0.0, 300.0), *cars).play(0.15)
    assert (field.bots[0].game.order.job is Job.LAST_BACK) == on


def test_the_last_back_stays_deeper_behind_a_crew_than_behind_strangers(pitch):
    cars = (0.0, -2000.0, UPFIELD), (0.0, 1000.0, UPFIELD), (900.0, 0.0, UPFIELD)
    teams = crew(), (Capitao, Primus, Primus)
    keepers = [place(pitch(team), (0.0, 3000.0), *cars).play(0.3).bots[0] for team in teams]
    assert keepers[0].play.place().y < -3500.0 < -2000.0 < keepers[1].play.place().y


def under_attack(pitch, best, **switches):
    field = pitch(crew(**switches))
    cars = (
        (0.0, -4600.0, UPFIELD),
        (500.0, -2200.0, UPFIELD),
        (-500.0, -3600.0, UPFIELD),
        (1000.0, 200.0, -UPFIELD),
    )
    for bot in field.bots:
        bot.policy.maps = {
            a: Map(np.ones(3), np.array([[0.0, 0.0, 0.0, 0.2 * (a is best)]])) for a in Defence
        }
    return [bot.game.order for bot in place(field, (1000.0, -300.0), *cars).play(0.3).bots]


@pytest.mark.parametrize(("best", "job"), [(Defence.BLOCK, Job.BLOCK), (Defence.POINT_DEFEND, Job.SUPPORT)])
def test_the_maps_choose_among_sets_with_one_car_on_the_ball_and_one_back(pitch, best, job):
    orders = under_attack(pitch, best)
    assert [order.job for order in orders] == [Job.LAST_BACK, Job.INTERCEPT, job]
    assert sum(order.stance in ON_THE_BALL for order in orders) == 1


def test_the_planned_defence_can_be_switched_off(pitch):
    orders = under_attack(pitch, Defence.BLOCK, planned_defence=False)
    assert [order.job for order in orders] == [Job.LAST_BACK, Job.FREE, Job.SUPPORT]
