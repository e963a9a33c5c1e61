"""One measured match between bots."""

from games.kit.catalogue import find
from games.kit.offline.playout import play_out
from games.kit.offline.simulation import trial_of


def run_trial(game_id, start, bots, seed):
    game = find(game_id)
    return trial_of(game, bots, play_out(game, start, [*map(game.bot_or_recipe, bots)], seed))
