"""A tournament from announcement to result, for `pictures`."""

from tests.support.admins import allow
from tests.support.casino import buttons_of, components_of, private_message
from tests.support.tournaments import card as latest_card

NAMES = ("Dave", "Erin", "Farid", "Grace", "Hiro", "Ines")
WIN, LOSS = "AS 9H KD 7C", "10S 10H 10D AC"


async def tournament(casino, stack):
    alice, ada = casino.alice, casino.ada
    people = [alice, casino.bob, casino.carol, *map(casino.member, NAMES)]
    await casino.economy(gift_account_days=0)
    asked = await casino.admin(
        "tournament start", starts="in 2 hours", hands=2, entry="50", final=3
    )
    preview = private_message(asked)
    yield "preview", ada, preview
    await casino.tap(ada, preview, "Announce")
    yield "arranged", ada, preview
    (card,) = casino.public()
    for who in people:
        await casino.tap(who, card, "Join")
    await casino.wait(10)
    yield "announced", alice, casino.public()[0]
    await casino.wait(7200)
    for bet, who in enumerate(people[1:], 1):
        stack(WIN if bet % 3 else LOSS)
        await casino.slash(who, "tournament play", bet=str(20 * bet))
    table = (await casino.tap(alice, card, "Play")).response
    yield "first bet", alice, table
    stack("10S 9H 10D 8C", WIN)
    await casino.tap(alice, table, "Bet 100")
    yield "qualifying", alice, table
    await casino.tap(alice, table, "Stand")
    yield "between hands", alice, table
    await casino.tap(alice, table, "Bet again")
    yield "finished", alice, table
    await casino.wait(10)
    yield "standings", alice, casino.public()[0]
    await casino.admin("tournament finish")
    finalists = [who for who in people if f"<@{who.id}>" in casino.pings()[-1].content]
    for who in finalists[:-1]:
        if who is finalists[-2]:
            yield "arriving", alice, casino.table()
        await casino.click(who, "I'm here")
    await casino.wait(120)
    for hand in range(3):
        while "Hit" not in buttons_of(casino.table()) and "Bet…" in buttons_of(casino.table()):
            who = next(each for each in finalists if f"Your bet, **{each.name}" in casino.text())
            if who is finalists[3] and hand < 2:
                yield f"betting {hand}", alice, casino.table()
            await casino.bet_by_form(who, 40 * finalists.index(who) + 50)
            if "No insurance" in buttons_of(casino.table()):
                await casino.wait(30)
        if not hand:
            yield "final hand", alice, casino.table()
        while "Hit" in buttons_of(casino.table()):
            who = next(each for each in finalists if f"Your turn, **{each.name}" in casino.text())
            with casino.patience(12):
                await casino.slash(who, "stand")
    await casino.wait(10)
    yield "final over", alice, casino.table()
    yield "result", alice, casino.public()[-1]
    yield "card", alice, casino.public()[0]
    for scenes in (_with_absentees(casino, stack), _start_times_and_roles(casino)):
        async for scene in scenes:
            yield scene


async def _start_times_and_roles(casino):
    ada = casino.ada
    menus = private_message(await casino.admin("tournament start", starts="fri 8pm", weekly=True))
    yield "not understood", ada, menus
    for menu in ("Time zone…", "Day…", "Hour…"):
        part = next(each for each in components_of(menus) if each.get("placeholder") == menu)
        await ada.select(menus, [part["options"][13]["value"]], custom_id=part["custom_id"])
    yield "picked", ada, menus
    panel = private_message(await casino.admin("rules"))
    await casino.tap(ada, panel, "Server")
    yield "server page", ada, panel
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    await casino.deny("view_channel", channel=casino.guild.create_text_channel("mods"))
    asked = await casino.admin("roles champion", role=casino.guild.create_role("Champion"))
    yield "role in doubt", ada, private_message(asked)


async def _with_absentees(casino, stack):
    """One withdraws, one never plays, one finalist is kicked and another never arrives."""
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    kicked, leaver, no_show = map(casino.member, ("Jo", "Kim", "Lee"))
    await casino.admin("tournament start", hands=1, entry="50", final=1)
    yield "joined", leaver, private_message(await casino.slash(leaver, "tournament join"))
    yield "withdrawn", leaver, private_message(await casino.slash(leaver, "tournament leave"))
    for who in (kicked, carol, alice, bob):
        stack(LOSS)
        await casino.slash(who, "tournament join")
        await casino.slash(who, "tournament play", bet="10")
    await casino.wait(10)
    yield "everyone is done", alice, latest_card(casino)
    await casino.slash(no_show, "tournament join")
    await casino.admin("tournament finish")
    for who in (kicked, alice, bob):
        await casino.slash(who, "tournament play")
    await casino.admin("kick", member=kicked, reason="Cheating")
    await casino.wait(400)
    yield "result with absentees", alice, casino.public()[-1]
