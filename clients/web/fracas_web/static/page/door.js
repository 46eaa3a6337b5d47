/** What shows before a seat is taken: connecting, a link that is no good, or no link at all. */

import { Wordmark } from "../widgets/icons.js";
import { redraw } from "./drawing.js";
import { html } from "./html.js";
import { LanguageSwitch } from "./personal.js";
import { token } from "./seat.js";
import { client } from "./session.js";
import { forgetVisit, goToSeat, visits } from "./tokens.js";
import { t } from "./words.js";

export function Door() {
  const state = doorState();
  const known = visits().filter((visit) => visit.token !== token);
  const cause = state === "unreachable" && client.rejection?.message;
  return html`
    <main class="door">
      <${Wordmark} />
      <div role="status">
        <h1>${t(`door.${state}`)}</h1>
        <p class="hint">${cause || t(`door.${state}.about`)}</p>
      </div>
      ${
        state !== "connecting" &&
        html`
          ${
            known.length > 0 &&
            html`
              <section class="card stack">
                <h2>${t("door.visits")}</h2>
                <ul class="rows">
                  ${known.map(
                    (visit) => html`
                      <${Visit} ...${visit} />
                    `,
                  )}
                </ul>
              </section>
            `
          }
          <${LanguageSwitch} />
        `
      }
    </main>
  `;
}

function doorState() {
  if (!token) return "no_link";
  if (client.status === "closed") {
    return client.rejection?.code === "protocol" ? "outdated" : "revoked";
  }
  return client.status === "offline" ? "unreachable" : "connecting";
}

/** @param {import("./tokens.js").Visit} visit */
function Visit({ token, role, table, seat }) {
  const name = role === "host" ? t("host.tables") : `${table} · ${seat}`;
  const forget = () => (forgetVisit(token), redraw());
  return html`
    <li>
      <button class="grow" onClick=${() => goToSeat(token)}>${name}</button>
      <button class="quiet" aria-label="${t("door.forget")}: ${name}" onClick=${forget}>
        ${t("door.forget")}
      </button>
    </li>
  `;
}
