"""Devices, fingers and their events as plain values, for the tests on the host and in the guest.

This package reads and writes evemu independently of gestured, so that it can judge gestured.
"""
