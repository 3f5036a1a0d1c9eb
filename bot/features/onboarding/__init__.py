"""Gets a new server going: the welcome, and Set up, which walks an admin through the main settings.

Set up changes nothing by itself. It keeps a draft, and hands it to the admin feature's own jobs.

It subscribes to no hook.
"""
