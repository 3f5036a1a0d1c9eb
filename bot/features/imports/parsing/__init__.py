"""Reads a file of balances from another bot or a spreadsheet. What is in doubt is not guessed.

1. `csv_table` or `json_table` turns the file into rows of text cells. Nothing later knows which.
2. `columns` goes through the rows to learn what each column holds, and what to ask the admin.
3. `entries` goes through them again with the answers, and reads each member's balance.

Every step streams the file and keeps only a few rows, so its size does not matter to memory.
"""
