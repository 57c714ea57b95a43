"""Poker as rules × cards × payout."""
