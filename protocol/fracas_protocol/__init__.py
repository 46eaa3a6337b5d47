"""The Fracas wire protocol.

Public: the Structs and enums that the schema names.
"""
