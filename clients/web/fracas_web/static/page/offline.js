/** The strip that says that the connection is lost. */

import { html } from "./html.js";
import { client } from "./session.js";
import { t } from "./words.js";

export function Offline() {
  const offline = client.status === "offline";
  return html`
    <div class="lost" role="status">
      ${
        offline &&
        html`
          <p>${t("offline")}</p>
        `
      }
    </div>
  `;
}
