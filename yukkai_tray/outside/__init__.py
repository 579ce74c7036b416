"""Subscriptions and the WatchList. Nothing here touches the network until the user adds one."""
