"""The JavaScript SDK, in a browser: it agrees with the Python one, and outlives its sockets."""

from random import Random

import pytest
from msgspec import json

from fracas_protocol import patch
from fracas_protocol.filling import fill, fill_at_random
from fracas_protocol.messages import MAX_UPLOAD
from fracas_protocol.texts import Figure, Name, Text
from fracas_protocol.wording import Wording
from tests.clients import later
from tests.protocol.test_filling import FORM

CATALOGUE = {
    "hit": "{actor} hits[ for {n}][ against {needs}] ({odds:%}, {bonus:+}): {why}",
    "rounds": {"one": "{n} раунд", "few": "{n} раунда", "many": "{n} раундов", "other": "{n} р."},
}
SENTENCES = [
    *(Text("rounds", {"n": n}) for n in (0, 1, 2, 5, 11, 21, 1.5, Figure(22))),
    Text("hit", {"actor": Name("a", "{n} [$&]"), "n": 3, "odds": 0.625, "bonus": 0, "why": "so"}),
    Text("hit", {"needs": Figure(12), "odds": 1 / 216, "bonus": -2, "why": Text("rounds")}),
    Text("hit", {"n": Figure(9, "2d6", (4, 5)), "needs": Figure(faces=(3,)), "why": Figure()}),
    Text("unknown.key"),
]

# A socket on a bad network: while `deaf`, nothing arrives, and nothing says so.
FLAKY_CLIENT = """
const sdk = await import("./sdk/index.js");
const line = { deaf: false, sockets: 0 };
class Flaky extends WebSocket {
  constructor(url) {
    super(url);
    line.sockets += 1;
    this.addEventListener("message", (event) => line.deaf && event.stopImmediatePropagation());
  }
  close() {
    line.deaf = false;
    super.close();
  }
}
const options = { WebSocket: Flaky, timings: { quiet: 50, patience: 1000 } };
const client = new sdk.Client(sdk.socketUrl(link), sdk.linkToken(link), options);
await client.time();
"""


@pytest.fixture
async def page(devices, shared_server):
    return await devices.open(f"{shared_server.base}/")


def plain(value):
    return json.decode(json.encode(value))


async def call(page, body, **given):
    source = f"async ({{{', '.join(given)}}}) => {{ {body} }}"
    return await page.evaluate(source, plain(given))


async def test_it_words_fills_and_patches_as_python_does(page):
    said = await call(
        page,
        """const { Wording } = await import("./sdk/index.js");
        return sentences.map((one) => new Wording(catalogue, "ru").say(one));""",
        catalogue=CATALOGUE,
        sentences=SENTENCES,
    )
    assert said == list(map(Wording(CATALOGUE, "ru"), SENTENCES))

    random = Random(1)
    whole = [fill_at_random(FORM, random) for _ in range(30)]
    partial = [dict(list(values.items())[: random.randint(0, len(values))]) for values in whole]
    filled = await call(
        page,
        """const { fill } = await import("./sdk/index.js");
        return partial.map((given) => fill(form, given));""",
        form=FORM,
        partial=partial,
    )
    assert filled == plain([fill(FORM, given) for given in partial])

    old = {"hp": 3, "skills": {"Bow": 12, "Axe": 9}, "arms": [1, 2], "same": {"a": 1}}
    new = {"hp": 0, "skills": {"Bow": 12, "constructor": 1}, "arms": [2], "same": {"a": 1}}
    made, applied = await call(
        page,
        """const { applyPatch, makePatch } = await import("./sdk/patch.js");
        return [makePatch(old, now), applyPatch(old, makePatch(old, now))];""",
        old=old,
        now=new,
    )
    assert (made, applied) == (patch.diff(old, new), new)


async def test_what_a_later_server_adds_is_skipped(page):
    said, values, fits, codes = await call(
        page,
        """const sdk = await import("./sdk/index.js");
        class Later {
          constructor() { setTimeout(() => this.onopen()); }
          send(frame) {
            const { type, id } = JSON.parse(frame);
            for (const one of type === "hello" ? greeting : [{ ...reject, id }]) {
              this.onmessage({ data: JSON.stringify(one) });
            }
          }
          close() {}
        }
        const client = new sdk.Client("", "token", { WebSocket: Later });
        const code = await client.time().catch((why) => why.code);
        const { fields } = client.view.offers.shoot;
        const said = new sdk.Wording(catalogue).say(sdk.eventText(client.log.events[0]));
        const seen = [said, sdk.fill(fields), sdk.fits(fields[0], 1, {}), [code, client.status]];
        client.close();
        return seen;""",
        greeting=later.GREETING,
        reject=later.REJECT,
        catalogue=later.CATALOGUE,
    )
    assert (said, values, fits) == (later.SENTENCE, {"aimed": False}, False)
    assert codes == ["out_of_tea", "online"]


async def test_a_dead_socket_is_noticed_and_the_action_has_one_effect(page, table):
    sockets, heard = await call(
        page,
        FLAKY_CLIENT
        + """line.deaf = true;
        await client.act({ type: "chat", text: "Once" });
        return [line.sockets, client.log.events.filter((e) => e.kind === "core.chat").length];""",
        link=table.links["ann"],
    )
    await table.gm.sync()
    assert sockets > 1
    assert heard == [event["kind"] for event in table.gm.events].count("core.chat") == 1

    refusal = await call(
        page,
        FLAKY_CLIENT + 'return client.act({ type: "start_fight" }).catch((why) => why.code);',
        link=table.links["ann"],
    )
    assert refusal == "forbidden"


async def test_a_frame_that_the_server_would_hang_up_on_is_not_sent(page, table):
    refusal = await call(
        page,
        FLAKY_CLIENT
        + """const text = "я".repeat(most / 2);
        return client.request({ type: "read_sheet", text }).catch((why) => why.text);""",
        link=table.links["gm"],
        most=MAX_UPLOAD,
    )
    assert refusal == plain(Text("core.refusal.too_big", {"n": MAX_UPLOAD}))


async def test_the_log_is_paged_back_to_its_start_without_gaps(page, table):
    for n in range(250):
        await table.gm.act("chat", text=str(n))
    first, ids = await call(
        page,
        FLAKY_CLIENT
        + """const first = client.log.events.length;
        while (client.log.older !== undefined) await client.loadOlder();
        return [first, client.log.events.map((event) => event.id)];""",
        link=table.links["gm"],
    )
    assert first < len(ids)
    assert ids == [event["id"] for event in table.gm.events]
