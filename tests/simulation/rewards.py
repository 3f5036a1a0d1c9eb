"""What the crowd does with quests and the shop, and the auditor's own books for them."""

import json
from collections import Counter, defaultdict

from bot.engine.admin import Admin
from bot.features.rewards import service, shop, store
from bot.features.rewards.items import Slot
from bot.features.rewards.store import RoleOrder
from bot.game.training import Drill
from tests.support.pure_table import PEOPLE

# The default economy's figures, in hundredths. The simulation never changes them.
QUEST_PAY, DAILIES = 100_00, range(200_00, 320_01, 20_00)
PRICES = {"ruby": 500_00, "lucky_charm": 500_00, "sapphire": 1000_00}
ROLES, ROLE_PRICE = (71, 72), 300_00
MOST_QUESTS, MOST_EXPERIENCE = 3, 150  # In a day.


def some_action(chance, server_id):
    """A claim, a purchase or a few answers, as a coroutine function of the running bot."""
    pick, person = chance.choice, chance.choice(PEOPLE[:4])
    player, item = person.id, pick(list(PRICES))
    order, is_given = RoleOrder(server_id, player, pick(ROLES)), pick([True, False])
    taps = pick([1, 2])  # Two is a double tap.

    def answer_questions(tx):
        for _ in range(5):
            tx.hooks.drill_answered.run(tx, server_id, player, Drill.STRATEGY, True)

    def buy_a_role(tx):
        shop.set_role_price(tx, Admin(server_id, PEOPLE[0]), order.role_id, ROLE_PRICE, ROLES)
        shop.order_role(tx, order, ROLE_PRICE)

    job = pick(
        [
            *[(answer_questions,), (service.claim, server_id, player)] * 3,
            (service.start_day, server_id, person),
            (shop.buy, server_id, player, item, PRICES[item]),
            (shop.wear, server_id, player, Slot.TITLE, "lucky_charm"),
            (buy_a_role,),
        ]
    )

    async def act(bot):
        for _ in range(taps):
            await bot.engine.write(*job)
        if job == (buy_a_role,):  # Discord answers, for any orders that a crash left open too.
            for each in await bot.engine.database.read(store.open_orders):
                if is_given:
                    await bot.engine.write(lambda tx, each=each: store.close_order(tx.db, each))
                else:
                    await bot.engine.write(shop.refund, each)

    return act


class Rewards:
    """Holds the ledger against the quests that members finished and the things that they own."""

    def __init__(self, db):
        self.db, self.seen = db, Counter()
        self._last_transfer = self._last_act = 0
        self._finished = defaultdict(set)  # By server, member and day. It outlasts an erasure.
        self._owed = Counter()  # By server and member.
        self._spent = Counter()  # By wallet.
        self._being_reset, self._ever_reset = set(), set()  # Servers.

    def fault(self):
        """What is wrong with the changes since the last call, if anything."""
        may_clear = self._servers_that_may_clear_quests()
        return (
            self._follow_transfers()
            or self._fault_in_quests(may_clear)
            or self._fault_in_purchases()
        )

    def _servers_that_may_clear_quests(self):
        """Those with a reset or an import that is new, or that was under way at the last call."""
        acts = self.db.execute(
            "SELECT id, server_id FROM admin_acts"
            " WHERE id > ? AND act IN ('reset', 'new_season', 'import') ORDER BY id",
            (self._last_act,),
        ).fetchall()
        self._last_act = acts[-1][0] if acts else self._last_act
        may_clear = self._being_reset | {server for _, server in acts}
        under_way = "SELECT server_id FROM pending UNION SELECT server_id FROM chores"
        self._being_reset = {server for (server,) in self.db.execute(under_way)}
        self._ever_reset |= may_clear
        return may_clear

    def _follow_transfers(self):
        rows = self.db.execute(
            "SELECT t.id, reason, amount, w.id, server_id, owner FROM transfers t"
            " JOIN accounts w ON w.id = iif(reason = 'purchase', source, target) WHERE t.id > ?"
            " AND reason IN ('daily', 'quest', 'purchase', 'purchase_refunded') ORDER BY t.id",
            (self._last_transfer,),
        ).fetchall()
        for self._last_transfer, reason, amount, wallet, server, member in rows:
            self.seen[f"transfers: {reason}"] += 1
            if reason == "daily" and amount not in DAILIES:
                return "a daily had the wrong bonus"
            if reason == "quest":
                self._owed[server, member] -= amount
            elif reason != "daily":
                self._spent[wallet] += amount if reason == "purchase" else -amount
        return None

    def _fault_in_quests(self, may_clear):
        owed, self._owed = self._owed, Counter()
        for server, member, day, finished, unclaimed, experience in self.db.execute(
            "SELECT server_id, user_id, day, finished_today, unclaimed, experience_today"
            " FROM progress"
        ):
            today, finished = self._finished[server, member, day], set(json.loads(finished))
            due = owed[server, member] + QUEST_PAY * len(finished - today)
            today |= finished
            if len(today) > MOST_QUESTS or experience > MOST_EXPERIENCE:
                return "a day earned too much"
            if unclaimed > due:
                return "a quest was paid twice"
            if unclaimed < due and server not in may_clear and not self._was_erased(server, member):
                return "a quest's pay was lost"
            self._owed[server, member] = unclaimed
        return None

    def _was_erased(self, server, member):
        query = "SELECT 1 FROM marks WHERE (server_id, user_id) = (?, ?) AND erased_week"
        return self.db.execute(query, (server, member)).fetchone()

    def _fault_in_purchases(self):
        worth, owned = Counter(), set()
        for wallet, server, member, item in self.db.execute(
            "SELECT w.id, b.* FROM (SELECT server_id, user_id, item FROM bought_items"
            " UNION ALL SELECT server_id, user_id, NULL FROM bought_roles) b JOIN accounts w"
            " ON (w.server_id, w.pool_id, kind, owner) = (b.server_id, 0, 'wallet', b.user_id)"
        ):
            worth[wallet] += PRICES[item] if item else ROLE_PRICE
            owned.add((server, member, item))
        for wallet in self._spent.keys() | worth.keys():
            if overpaid := self._spent[wallet] - worth[wallet]:
                query = "SELECT server_id, owner FROM accounts WHERE id = ?"
                server, member = self.db.execute(query, (wallet,)).fetchone()
                # A reset cancels the refund of a role that had yet to be given.
                lost_refunds = server in self._ever_reset and not overpaid % ROLE_PRICE
                if member > 0 and not (overpaid > 0 and lost_refunds):  # The erased own nothing.
                    return "a purchase was not paid for exactly once"
        for server, member, *worn in self.db.execute("SELECT * FROM outfits"):
            if any(item and (server, member, item) not in owned for item in worn):
                return "a member wears what they have not bought"
        return None
