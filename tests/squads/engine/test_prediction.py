import numpy as np
import pytest
from msgspec.structs import replace

from squads.engine.belief import DRIFT_VARIANCE, FIRST_PLAYER, Belief
from squads.engine.calibration import COIN_LOG_LOSS, accuracy, calibration_bins, log_loss
from squads.engine.margins import EDGE_NOISE, LEAD_NOISE, Margins
from squads.engine.odds import LOGIT_PER_TIER, win_odds
from squads.engine.prediction import CLUES_PER_BATCH, Observation, replay, resume, team_odds
from squads.engine.priors import PLAYER_SD, Prior, head_prior, priors_from_ranks, priors_from_ratings
from tests.squads.engine.weak_ranks import overconfidence

STRANGERS = dict.fromkeys(range(30), Prior())


def season(count, side=0.0):
    """True strengths, and five-a-side games that follow from them."""
    random = np.random.default_rng(1)
    strengths = random.normal(0, PLAYER_SD, len(STRANGERS))
    games = []
    for _ in range(count):
        team_a, team_b = random.permutation(len(STRANGERS))[:10].reshape(2, 5)
        lead = side + strengths[team_a].sum() - strengths[team_b].sum()
        games.append(Observation(team_a.tolist(), team_b.tolist(), float(random.logistic(lead) > 0)))
    return strengths, games


def test_it_finds_strengths_and_side_and_its_odds_are_calibrated():
    strengths, games = season(2000, side=0.4)
    result = replay(games, STRANGERS, sided=True)
    assert np.corrcoef(strengths, [result.players[key].mean for key in STRANGERS])[0, 1] > 0.85
    assert result.side == pytest.approx(0.4, abs=0.1)
    bins = calibration_bins(result.odds, [game.outcome for game in games])
    assert all(abs(part.predicted - part.observed) < 0.06 for part in bins if part.games > 200)


def test_odds_use_neither_their_own_result_nor_later_games():
    _, games = season(100)
    priors = priors_from_ranks({key: 100 * key for key in STRANGERS})
    flipped = Observation(games[3].team_a, games[3].team_b, 1 - games[3].outcome)
    assert replay([*games[:3], flipped], priors, True).odds == pytest.approx(replay(games, priors, True).odds[:4])


def mixed_games(count, with_margins=False):
    """Teams of any size, with ties. `with_margins` gives them to every third game."""
    random = np.random.default_rng(2)
    games = [
        Observation(*(team.tolist() for team in np.split(random.permutation(12)[: a + b], [a])), random.integers(3) / 2)
        for a, b in random.integers(1, 7, (count, 2))
    ]
    for index in range(0, count if with_margins else 0, 3):
        edges = (
            random.normal(size=len(games[index].team_a)).tolist() if index % 2 else (),
            [0.5] * len(games[index].team_b),
        )
        games[index] = replace(games[index], margins=Margins(random.normal(), edges))
    return games


@pytest.mark.parametrize("with_margins", [False, True])
def test_batches_equal_a_plain_kalman_filter(with_margins):
    games = mixed_games(2 * CLUES_PER_BATCH + 5, with_margins)
    priors = priors_from_ranks({key: 150 * key for key in range(12)})
    result = replay(games, priors, sided=True)
    start = Belief.starting_from(list(priors.values()), sided=True)
    mean, covariance, moments = start.mean, start.covariance, {key: [] for key in priors}
    for index, game in enumerate(games):
        a, b = np.add(game.team_a, FIRST_PLAYER), np.add(game.team_b, FIRST_PLAYER)
        weights, scale = np.eye(len(mean))[0], np.sqrt(5 * (len(a) + len(b)) / 2)
        weights[a], weights[b] = scale / len(a), -scale / len(b)
        covariance[[*a, *b], [*a, *b]] += DRIFT_VARIANCE
        odds = win_odds(weights @ mean, weights @ covariance @ weights)
        if game.margins:
            rows, values, noises = [weights], [game.margins.lead], [LEAD_NOISE]
            for team, edges in zip((a, b), game.margins.edges, strict=True):
                seats = np.eye(len(mean))[team]
                rows += list(seats - seats.mean(axis=0))[: len(edges)]
                values, noises = [*values, *edges], noises + [EDGE_NOISE] * len(edges)
            weighted = np.transpose(rows) / np.square(noises)
            information, slope = weighted @ rows, weighted @ (values - rows @ mean)
        else:
            information, slope = odds * (1 - odds) * np.outer(weights, weights), weights * (game.outcome - odds)
        covariance = np.linalg.inv(np.linalg.inv(covariance) + information)
        mean = mean + covariance @ slope
        assert result.odds[index] == pytest.approx(odds, abs=1e-9)
        for place in (*a, *b):
            moments[place - FIRST_PLAYER].append((index, mean[place], np.sqrt(covariance[place, place])))
    assert result.side == pytest.approx(mean[0])
    for key, player in result.players.items():
        assert np.allclose(list(player.history), moments[key], rtol=0, atol=1e-9)
        place = FIRST_PLAYER + key
        assert (player.mean, player.sd) == pytest.approx((mean[place], np.sqrt(covariance[place, place])))


@pytest.mark.parametrize("known", [20, CLUES_PER_BATCH - 1, CLUES_PER_BATCH, CLUES_PER_BATCH + 1])
@pytest.mark.parametrize("newer", [0, 1, 2 * CLUES_PER_BATCH])
@pytest.mark.parametrize("with_margins", [False, True])
def test_resuming_equals_one_replay_and_leaves_the_earlier_one_alone(known, newer, with_margins):
    games = mixed_games(known + newer, with_margins)
    earlier, whole = replay(games[:known], STRANGERS, True), replay(games, STRANGERS, True)
    assert [resume(earlier, games[known:], STRANGERS) for _ in range(2)] == [whole, whole]


def test_a_league_of_thousands_learns_as_its_separate_clubs_do_and_resumes_exactly():
    games = mixed_games(30)
    clubs = [
        Observation([(club, key) for key in game.team_a], [(club, key) for key in game.team_b], game.outcome)
        for game in games
        for club in range(100)
    ]
    priors = {(club, key): Prior() for club in range(100) for key in range(12)}
    whole = replay(clubs, priors, sided=False)
    assert whole.odds[7::100] == pytest.approx(replay(games, STRANGERS, sided=False).odds, abs=1e-5)
    assert resume(replay(clubs[:2500], priors, sided=False), clubs[2500:], priors) == whole


def test_a_win_moves_its_players_and_nobody_else():
    result = replay([Observation("a", "b", 1)], dict.fromkeys("abc", Prior(2.0)), sided=False)
    winner, loser, absent = (result.players[key] for key in "abc")
    assert (result.odds, result.side) == ((0.5,), 0)
    assert winner.offset == pytest.approx(-loser.offset)
    assert winner.mean == 2 + winner.offset > 2
    assert list(winner.history) == [(0, winner.mean, winner.sd)]
    assert winner.sd < absent.sd == PLAYER_SD
    assert (absent.mean, list(absent.history)) == (2, [])


def test_a_tie_counts_against_the_favourite():
    result = replay([Observation("a", "b", 0.5)], {"a": Prior(0.5), "b": Prior()}, sided=False)
    assert result.players["a"].offset < 0 < result.players["b"].offset


def test_no_games():
    assert replay([], {"a": Prior(1)}, sided=True).players["a"].mean == 1


def test_team_odds():
    strong, weak = [Prior(1.2)] * 5, [Prior(1.0)] * 5
    assert team_odds(strong, strong) == 0.5
    assert team_odds(weak, weak[:4]) == pytest.approx(0.5)
    assert team_odds(strong, weak) + team_odds(weak, strong) == pytest.approx(1)
    assert team_odds([Prior(1.2, 0)] * 5, [Prior(1.0, 0)] * 5) == pytest.approx(1 / (1 + np.exp(-1)))
    assert 0.5 < team_odds([Prior(1.2, 2)] * 5, weak) < team_odds(strong, weak)


@pytest.mark.parametrize("strength", [-2, 0, 2])
def test_seven_equals_on_the_pitch_beat_six_two_times_in_three_at_any_level(strength):
    seven = [Prior(strength)] * 7
    assert team_odds(seven, seven[:6], head_prior(seven)) == pytest.approx(2 / 3, abs=0.02)
    assert team_odds(seven[:6], seven, head_prior(seven)) == pytest.approx(1 / 3, abs=0.02)


@pytest.mark.parametrize("worth", [0.2, 2.0])
def test_the_worth_of_a_head_is_learned(worth):
    random, games, true_odds = np.random.default_rng(3), [], []
    strengths = random.normal(0, PLAYER_SD, len(STRANGERS))
    for size in random.integers(5, 7, 400):
        team_a, team_b = np.split(random.permutation(len(STRANGERS))[:11], [size])
        lead = np.sqrt(10 / 11) * ((strengths[team_a] + worth).sum() - (strengths[team_b] + worth).sum())
        games.append(Observation(team_a.tolist(), team_b.tolist(), float(random.logistic(lead) > 0), on_pitch=True))
        true_odds.append(win_odds(lead))
    result = replay(games, STRANGERS, sided=False)
    assert result.head.mean == pytest.approx(worth, abs=0.3)
    assert result.head.sd < 0.2
    errors = np.subtract(result.odds, true_odds)[[len(game.team_a) == 6 for game in games]]
    assert abs(errors[-100:].mean()) < 0.05


def test_equal_teams_and_teams_that_rotate_say_nothing_of_a_head():
    games = mixed_games(60)
    marked = [
        Observation(game.team_a, game.team_b, game.outcome, len(game.team_a) == len(game.team_b)) for game in games
    ]
    result = replay(marked, STRANGERS, sided=True)
    assert result == replay(games, STRANGERS, sided=True)
    assert result.head == head_prior(STRANGERS.values())


def test_an_unknown_rank_is_the_mean_of_the_ranked_and_less_sure():
    priors = priors_from_ranks({"low": 800, "high": 1600, "guest": None})
    assert [prior.mean for prior in priors.values()] == pytest.approx([-0.45, 0.15, -0.15])
    assert priors["guest"].sd > priors["low"].sd
    assert priors_from_ranks({"guest": None})["guest"].mean == pytest.approx(0)


@pytest.mark.parametrize("ratings", [[2, 5, 9], [1200, 1500, 1750], [7, 7], [0, 0], [0.001, 1e9]])
def test_ratings_on_any_scale_come_back_unchanged(ratings):
    priors, scale = priors_from_ratings(dict(enumerate([*ratings, None])))
    expected = [*ratings, np.mean(ratings)]
    assert [scale.rating(prior.mean) for prior in priors.values()] == pytest.approx(expected, abs=1e-6)
    assert scale.rating(0.1) > scale.rating(0) >= scale.rating(-100) == 0


def test_measures():
    odds, outcomes = [0.75, 0.25, 0.5, 0.95], [1, 1, 0, 0.5]
    assert log_loss(odds[:2], outcomes[:2]) == pytest.approx(-np.log(0.75 * 0.25) / 2)
    assert log_loss([0.5], [0.5]) == COIN_LOG_LOSS
    assert accuracy(odds, outcomes) == 0.5
    assert log_loss([], []) is accuracy([0.6], [0.5]) is None
    bins = calibration_bins(odds, outcomes)
    assert [(part.low, part.games, part.predicted, part.observed) for part in bins] == [
        (0.5, 1, 0.5, 0.5),
        (0.7, 2, 0.75, 0.5),
        (0.9, 1, 0.95, 0.5),
    ]


def test_odds_end_up_honest_whether_ranks_count_in_full_or_for_a_third():
    assert abs(overconfidence(1)) < 0.02
    assert abs(overconfidence(1 / 3)) < 0.04 < overconfidence(1 / 3, scale_sd=0.15)


def test_three_lucky_wins_move_a_player_by_a_third_of_a_tier_at_most():
    priors = dict.fromkeys(range(10), Prior())
    games = [
        Observation([0, *team], sorted({*range(1, 10)} - {*team}), 1)
        for team in ([1, 2, 3, 4], [5, 6, 7, 8], [1, 5, 6, 9])
    ]
    assert 0 < replay(games, priors, sided=True).players[0].offset < LOGIT_PER_TIER / 3


@pytest.mark.parametrize("ratings", [[10, *[1] * 4, *[6] * 5], [10, *[1] * 4, *[9] * 5], [1, *[10] * 4, *[2] * 5]])
def test_a_player_who_wins_everything_rises_with_every_game(ratings):
    priors, _ = priors_from_ratings(dict(enumerate(ratings)))
    history = replay([Observation(range(5), range(5, 10), 1)] * 10, priors, sided=False).players[0].history
    assert np.all(np.diff([priors[0].mean, *(moment.mean for moment in history)]) > 0)


@pytest.mark.parametrize("seed", range(8))
def test_coin_flips_between_even_teams_leave_the_ranks_standing(seed):
    random, priors = np.random.default_rng(seed), priors_from_ranks({key: 220 * key for key in range(14)})
    tries = 126  # As many as there are splits of ten.
    means = np.array([prior.mean for prior in priors.values()])
    games = []
    for _ in range(100):
        splits = random.permuted(np.tile(np.arange(14), (tries, 1)), axis=1)[:, :10].reshape(tries, 2, 5)
        teams = splits[np.abs(np.diff(means[splits].sum(axis=2))).argmin()]
        games.append(Observation(*teams.tolist(), float(random.integers(2))))
    learned = [player.mean for player in replay(games, priors, sided=True).players.values()]
    assert 0.8 < np.polyfit(means, learned, 1)[0] < 1.2
