"""Opening, joining, starting and ending a home game."""

from bot.game.chips import MINT, SERVER_POOL, PlayerId, PoolId, Reason, wallet
from bot.game.people import Person
from bot.game.refusals import HomeGameFull, HostOnly, Refusal, Why
from bot.game.table.draft import Draft
from bot.game.table.modes.home import (
    LOBBY_RENEWAL_SECONDS,
    MOST_MEMBERS,
    MOST_PRESENT,
    Ending,
    HomeBanker,
    HomeGame,
    Member,
    Terms,
)
from bot.game.table.notices import News
from bot.game.table.state import Table


def open_lobby(draft: Draft, host: Person, terms: Terms, pool: PoolId) -> None:
    """Open a home game's lobby with the host in it, unless the table is busy."""
    table = draft.table
    if table.pool != SERVER_POOL or table.live or table.window:
        raise Refusal(Why.CHANNEL_BUSY)
    # A lobby opened soon after another inherits its time, or reopening could hold the channel.
    if abs(draft.now - table.lobby_at) >= LOBBY_RENEWAL_SECONDS:
        draft.change(lobby_at=draft.now)
    draft.start_game(HomeGame(terms, host), pool, series=draft.version)
    join(draft, host)


def lobby_gives_way_to(table: Table, player: PlayerId, now: float) -> bool:
    """Whether there is a lobby that has kept this outsider from the channel for long enough."""
    game = table.bank
    if not isinstance(game, HomeGame) or game.dealing or game.holds(player):
        return False
    return abs(now - table.lobby_at) >= game.lobby_seconds


def cancel_lobby(draft: Draft) -> None:
    """Cancel the lobby, so that someone else can use the channel."""
    HomeBanker(draft).change(ending=Ending.GAVE_WAY)


def join(draft: Draft, person: Person) -> None:
    """Add a person to the home game, or bring back a member who left or sat out."""
    game = HomeBanker(draft).game
    if draft.table.closed:
        raise Refusal(Why.TABLE_CLOSED)
    if HomeBanker(draft).seat_for_the_next_round(person):
        return
    if game.holds(person.id):
        raise Refusal(Why.ALREADY_JOINED)
    returning = any(each.id == person.id for each in game.people())
    if len(game.present) >= MOST_PRESENT or (not returning and len(game.members) >= MOST_MEMBERS):
        raise Refusal(HomeGameFull(MOST_PRESENT, MOST_MEMBERS))
    member = Member(person, waiting=game.dealing is not None)
    if returning:  # They get back the stack that they left: nobody buys in again.
        members = tuple(member if m.person.id == person.id else m for m in game.members)
    else:
        members = (*game.members, member)
        draft.pay(MINT, wallet(person.id), game.terms.stack, Reason.STACK)
    HomeBanker(draft).change(
        members=members, host=game.host if game.holds(game.host.id) else person
    )
    draft.change_player(person.id, leaving=False, away=False)


def begin(draft: Draft, person: Person) -> None:
    """Start the game for its host. The first dealer is the one named, or else a random member."""
    game = _hosted_by(draft, person)
    if game.dealing:
        raise Refusal(Why.ALREADY_STARTED)
    people = [member.person for member in game.present]
    if len(people) < 2:
        raise Refusal(Why.TOO_FEW_PLAYERS)
    named = game.terms.first_dealer
    drawn = people[int.from_bytes(draft.entropy) % len(people)]
    dealer = next((each for each in people if named and each.id == named.id), drawn)
    HomeBanker(draft).change(dealing=dealer)
    draft.change(lobby_at=0)
    for each in people:
        if each.id != dealer.id:
            draft.seat_regular(each)
    draft.announce(News.FIRST_DEALER, dealer)


def end(draft: Draft, person: Person) -> None:
    """End the game for its host, once any live round is over."""
    _hosted_by(draft, person)
    HomeBanker(draft).change(ending=Ending.BY_HOST)
    draft.refund_bets()


def _hosted_by(draft: Draft, person: Person) -> HomeGame:
    game = HomeBanker(draft).game
    if game.host.id != person.id:
        raise Refusal(HostOnly(game.host.name))
    return game
