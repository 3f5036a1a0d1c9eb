"""Trial migrations, run after the real ones."""

import shutil
import textwrap

from bot.store.upgrade import steps

REAL_MIGRATIONS, TRIAL_FORMAT = list(steps.FOLDER.glob("[0-9]*")), steps.latest_format() + 1

# SQLite's usual way, from each table's own definition, so that it fits whatever today's are.
REBUILD = """
def rebuild(data, table, keep="TRUE", forget=None):
    (create,) = data.db.execute("SELECT sql FROM sqlite_schema WHERE name = ?", (table,)).fetchone()
    others = data.db.execute(
        "SELECT type, name, sql FROM sqlite_schema"
        " WHERE type = 'trigger' OR (type, tbl_name) = ('index', ?) AND sql NOT NULL", (table,)
    ).fetchall()
    data.run("".join(f"DROP {kind} {name};" for kind, name, _ in others))
    data.run(f'''
        CREATE TABLE new {create[create.index("(") :]};
        INSERT INTO new SELECT * FROM {table} WHERE {keep};
        DROP TABLE {table};
        ALTER TABLE new RENAME TO {table};
    ''')
    data.run(";".join(sql for _, name, sql in others if name != forget))
"""

# Rebuilds the large tables, and changes every snapshot and archive and then changes it back.
EVERYTHING = """
for table in ("accounts", "tables", "transfers", "rounds"):
    rebuild(data, table)
data.rewrite("tables", "snapshot", lambda table, row: {"wrapped": dict(table)})
data.rewrite("rounds", "archive", lambda archive, row: [row["id"], *archive])
data.rewrite("tables", "snapshot", lambda table, row: table["wrapped"])
data.rewrite("rounds", "archive", lambda archive, row: archive[1:])
"""


def migrations_with(folder, trial, suffix=".py"):
    """Make a folder of migrations that ends with `trial`: SQL, or the body of `migrate`."""
    folder.mkdir(exist_ok=True)
    for file in REAL_MIGRATIONS:
        shutil.copy(file, folder)
    (folder / f"{TRIAL_FORMAT:03}.sql").write_text(trial if suffix == ".sql" else "", "utf-8")
    if suffix == ".py":
        code = f"def migrate(data):\n{textwrap.indent(trial, '    ')}\n{REBUILD}"
        (folder / f"{TRIAL_FORMAT:03}.py").write_text(code, "utf-8")
    return folder
