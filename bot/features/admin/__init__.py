"""What admins do: settings and their panel, members' chips, moderation, checks and the audit log.

`announcer` posts the log and the winners to the channels that admins have chosen.

It subscribes to no hook.
"""
