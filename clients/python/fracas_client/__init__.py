"""The asyncio SDK. All that is named here is public, as are the Structs of `fracas_protocol`."""

from fracas_client.bot import Bot
from fracas_client.client import Client, Rejection, Update
from fracas_protocol.wording import Wording

__all__ = ["Bot", "Client", "Rejection", "Update", "Wording"]
