"""Each game's demo, played to its end by a GM and two phones while the overlay watches."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.live import Wire
from tests.web.seats import PHONE, STREAM, button, flaws, log, main_button

MOST_TAPS = 80


async def second_player(gm):
    """Seats someone with a twin of the first hero, and leaves only that pair and two foes."""
    cast = gm.view["combatants"]
    hero = gm.view["fight"]["turn"]
    foes = [key for key, one in cast.items() if not one.get("pc") and not one.get("hidden")]
    for key in cast.keys() - {hero, *foes[:2]}:
        await gm.act("remove_combatant", combatant=key)
    ack = await gm.act("add_seat", name="Вера")
    twin = {"name": "Двойник", "seat": ack["seat"], "sheet": gm.view["sheets"][hero]}
    await gm.act("add_combatants", entries=[twin])
    return ack, cast[hero]["seat"], foes[:2]


async def provoke_a_prompt(gm, foe):
    """The foe attacks, and any blow that asks a player nothing is taken back."""
    await gm.act("give_turn", combatant=foe)
    for _ in range(MOST_TAPS):
        offers = gm.view["offers"].values()
        attack = next(o for o in offers if o.get("actor") == foe and o.get("suggested"))
        await gm.act("move", offer=attack["id"])
        asked = gm.view.get("prompt", {}).get("combatant")
        if asked and "seat" in gm.view["combatants"][asked]:
            return
        await gm.act("undo", undo=gm.view["undo"]["id"])
    pytest.fail("the foe's usual move never asks a player anything")


async def tilt_the_odds(gm, foes):
    """So that the fight is short, whatever the dice."""
    for key, combatant in gm.view["combatants"].items():
        state = 1
        for step in reversed(combatant["gauges"][0]["path"]):
            state = {step: state}
        luck = {"value": -10 if key in foes else 10, "lasting": True}
        edits = {"modifiers": [luck], "state": state if key in foes else {}}
        await gm.act("edit_combatant", combatant=key, **edits)


def deciding(view, pages):
    """The page of whoever the fight is waiting for."""
    who = view["prompt"].get("combatant") if "prompt" in view else view["fight"]["turn"]
    return pages[view["combatants"].get(who, {}).get("seat")]


@pytest.mark.parametrize("system", ["gurps", "gumshoe", "d20"])
async def test_a_fight_through_a_restart(server, devices, axe, system):
    server.start("demo", "--system", system, "--json")
    tokens, links = server.demo["tokens"], server.demo["links"]
    wire = await Wire.open(server, tokens["gm"])
    second, first_seat, foes = await second_player(wire)
    gm, first_phone, second_phone, overlay = await asyncio.gather(
        devices.open(links["gm"]),
        devices.open(links["player"], PHONE, theme="light"),
        devices.open(server.link(second["token"]), PHONE, "ru"),
        devices.open(f"{server.base}/overlay?parts=order,blow,log#{tokens['spectator']}", STREAM),
    )
    pages = {None: gm, first_seat: first_phone, second["seat"]: second_phone}
    await expect(first_phone.locator(".stage.turn")).to_be_visible()
    assert await flaws(first_phone) == []

    await provoke_a_prompt(wire, foes[0])
    phone = deciding(wire.view, pages)
    await expect(phone.locator(".stage.prompt")).to_be_visible()
    await expect(gm.locator(".roster .awaited")).to_have_count(1)
    await expect(overlay.locator(".awaited")).to_have_count(1)
    question = await phone.locator(".question").inner_text()
    assert await flaws(phone) == []

    server.kill()
    for page in (*pages.values(), overlay):
        await expect(page.locator(".lost p, .problem")).to_be_visible()
    await asyncio.to_thread(server.start)
    for page in (*pages.values(), overlay):
        await page.evaluate("dispatchEvent(new Event('online'))")
        await expect(page.locator(".lost p, .problem")).to_have_count(0)
    assert await phone.locator(".question").inner_text() == question

    wire = await Wire.open(server, tokens["gm"])
    await tilt_the_odds(wire, foes)
    for _ in range(MOST_TAPS):
        if wire.view["fight"].get("decided") and "prompt" not in wire.view:
            break
        await main_button(deciding(wire.view, pages)).click()
        await wire.receive(lambda message: message["type"] == "delta")
    assert wire.view["fight"].get("decided")
    await expect(overlay.locator(".blow .line").first).to_be_visible()
    assert await flaws(gm) == await flaws(overlay) == []

    await button(gm, "End fight").click()
    await expect(log(second_phone)).to_contain_text("Бой окончен.")
    await expect(overlay.locator(".feed")).to_contain_text("The fight is over.")
    await wire.close()
