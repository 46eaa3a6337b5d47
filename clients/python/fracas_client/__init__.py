"""The asyncio SDK. All that is named here is public, as are the Structs of `fracas_protocol`."""

from fracas_client.bot import Bot
from fracas_client.client import Client, Rejected, Update
from fracas_protocol.wording import Wording

__all__ = ["Bot", "Client", "Rejected", "Update", "Wording"]
