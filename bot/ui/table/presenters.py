"""Chooses the presenter for each kind of table."""

from bot.game.table.view import TableView
from bot.ui.table.home import HomePresenter
from bot.ui.table.home_standings import StandingsPresenter
from bot.ui.table.house import Presenter
from bot.ui.table.practice import PracticePresenter
from bot.ui.table.solo import SoloPresenter
from bot.ui.table.tournament import FinalPresenter, QualifierPresenter


def presenter_of(view: TableView) -> Presenter:
    if view.standing:
        return QualifierPresenter(view, view.standing)
    if view.final:
        return FinalPresenter(view, view.final)
    if view.practice:
        return PracticePresenter(view, view.practice)
    if view.solo:
        return SoloPresenter(view)
    if view.home:
        return HomePresenter(view, view.home)
    return StandingsPresenter(view, view.standings) if view.standings else Presenter(view)
