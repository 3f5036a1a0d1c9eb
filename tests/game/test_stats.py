from bot.game.stats import CURVE_POINTS, GradedSeat, Stats


def test_the_curve_stays_small_and_true():
    stats = Stats()
    for _ in range(10_001):
        stats.add(GradedSeat(net=2, expected=-1, naturals=0, decisions=0, best_moves=0))
    points = stats.points()
    assert CURVE_POINTS // 2 < len(points) <= CURVE_POINTS + 1
    assert (points[0].rounds, points[-1].rounds) == (0, 10_001)
    assert all((point.net, point.expected) == (2 * point.rounds, -point.rounds) for point in points)
