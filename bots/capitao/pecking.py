"""Whose ball it is: what Primus reads from the cars, corrected by what their drivers say."""

from bots.capitao import tmcp
from bots.capitao.crew_info import CrewInfo
from bots.capitao.settings import Switches
from common.state import Player
from common.tactics.crowding import SAVE_S
from common.tactics.team import Team

HOLDER_S = 0.15  # head start for a Capitão whose touch is planned and in time
LOCKED_S = 0.7  # the same once it is in the air, or this near its touch
COURTESY_S = 0.6  # for another bot's call, either way: it cannot be ordered to do otherwise
BEATEN_S = 0.1  # behind the first opponent
OUTBID = 0.08  # goals, to take the ball from the first car
LEAST_WORTH = -0.3  # goals; a worse touch is no reason to change


class PeckingOrder(Team):
    game: CrewInfo

    def __init__(self, game: CrewInfo, switches: Switches) -> None:
        super().__init__(game)
        self.switches = switches

    def ranked(self) -> list[Player]:
        """The cars that are playing, from the strongest claim to the ball down."""
        players = sorted([self.game.player, *self.game.teammates], key=self._claim)
        players = [player for player in players if self._is_present(player)]
        winner = self._outbidder(players) if self.switches.bids else None
        return sorted(players, key=lambda player: player is not winner)

    def _outbidder(self, players: list[Player]) -> Player | None:
        """A car that is in time for a touch worth clearly more than the first car's."""
        game, (first, *others) = self.game, players
        to_beat, winner = game.bid_of(first), None
        if to_beat is None or game.concede_s < SAVE_S or self._is_locked(first):
            return None
        worth = max(to_beat.worth, LEAST_WORTH)
        for other in others:
            bid = game.bid_of(other)
            if bid and game.claimed_lead_s(bid.time - game.packet.time) > 0.0:
                margin = 0.0 if game.claim_of(other) else OUTBID  # once it is going, it need only stay ahead
                if bid.worth - margin > worth:
                    worth, winner = bid.worth - margin, other
        return winner

    def _is_locked(self, player: Player) -> bool:
        """Whether it has called the ball, and is too far gone to pull out."""
        claim = self.game.claim_of(player)
        return claim is not None and (not player.car.on_ground or (claim.seconds or 0.0) < LOCKED_S)

    def claim_s(self, player: Player) -> float:
        return self._claim(player)[1]

    def last_back(self, players: list[Player]) -> Player:
        """The nearest to our net; first, any other bot that has said that it is defending."""
        game = self.game

        def keeps_net(player: Player) -> bool:
            return isinstance(game.said(player), tmcp.Defend) and not game.crew.is_member(
                game.index_of(player)
            )

        return min(players, key=lambda player: (not keeps_net(player), self._home_distance(player)))

    def _claim(self, player: Player) -> tuple[bool, float, int]:
        absent, seconds, tie_break = super()._claim(player)
        return absent, seconds + self._correction_s(player), tie_break

    def _correction_s(self, player: Player) -> float:
        game = self.game
        claim = game.claim_of(player)
        if not game.crew.is_member(game.index_of(player)):
            declines = isinstance(game.said(player), tmcp.Boost | tmcp.Defend | tmcp.Demo)
            return -COURTESY_S if claim else COURTESY_S * declines
        if claim is None or claim.seconds is None:
            return 0.0
        later_s = claim.seconds - game.intercepts[player.id].seconds  # below zero for a car in flight
        beaten = game.claimed_lead_s(claim.seconds) < -BEATEN_S
        if not player.car.on_ground or (claim.seconds < LOCKED_S and not beaten):
            return min(later_s, 0.0) - LOCKED_S
        if beaten and self.switches.hand_over and self._another_is_in_time(player):
            return later_s
        return min(later_s, 0.0) - HOLDER_S

    def _another_is_in_time(self, striker: Player) -> bool:
        game = self.game
        others = [player for player in (game.player, *game.teammates) if player is not striker]
        return any(game.intercepts[other.id].seconds < game.rival_intercept.seconds for other in others)

    def _can_stand_in(self, player: Player) -> bool:
        """Only a crewmate can be sent."""
        return self.switches.keeper and self.game.crew.is_member(self.game.index_of(player))
