"""A card counter at the practice table, who knows only what its message shows."""

import re

from tests.support.casino import buttons_of, private_message, text_of

# A card is written out, or is an emoji that is named after it.
CARD = re.compile(r"(10|[2-9AJQK])[♠♥♦♣]|<:(\w+)_of_")
LOW = [*"23456", "two", "three", "four", "five", "six"]
HI_LO = dict.fromkeys(LOW, 1) | dict.fromkeys([*"789", "seven", "eight", "nine"], 0)


def signed(count):
    return f"{count:+}".replace("-", "−") if count else "0"


class Counter:
    def __init__(self, casino, who):
        self.casino, self.who = casino, who
        self.table = None
        self.running = self.cards = 0

    @property
    def text(self):
        return text_of(self.table)

    @property
    def is_asked(self):
        return "What's the running count?" in self.text

    @property
    def in_a_hand(self):
        return "Hint" in buttons_of(self.table)

    async def sit_down(self, **options):
        result = await self.casino.slash(self.who, "train", drill="table", **options)
        self.table = result.response
        return result

    async def tap(self, label):
        with self.casino.patience(12):
            return await self.casino.tap(self.who, self.table, label)

    async def play_round(self, units=1, moves=()):
        await self.tap(f"{units}×")
        for move in moves:
            await self.tap(move)
        await self.finish_round()

    async def finish_round(self):
        """Stand on whatever is left, and count every card that the result shows."""
        while self.in_a_hand:
            await self.tap("Stand" if "Stand" in buttons_of(self.table) else "No insurance")
            if "Are you sure?" in self.text:
                await self.tap("Do it anyway")
        ranks = [written or named for written, named in CARD.findall(self.text)]
        self.running += sum(HI_LO.get(rank, -1) for rank in ranks)
        self.cards += len(ranks)

    async def play_until_asked(self):
        while not self.is_asked:
            await self.play_round()

    async def answer(self):
        return await self.tap(signed(self.running))

    async def finish_shoe(self):
        """Play and count to the end of the shoe, and return its report."""
        while True:
            await self.play_until_asked()
            result = await self.answer()
            if "end of the shoe" in self.text:
                return private_message(result)

    async def report(self):
        return text_of(private_message(await self.tap("Report")))
