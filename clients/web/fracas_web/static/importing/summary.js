/** What was read from a sheet. */

import { html } from "../page/html.js";
import { say } from "../page/words.js";
import { Details, Gauges, Token } from "../table/fighter.js";
import { Parts } from "./parts.js";

/** @import {ComponentChildren} from "preact" */
/** @import * as Wire from "../sdk/protocol.js" */

/**
 * `children` are the decisions to make about it, and come first because a sheet can be long.
 * Given `onChange`, it offers the values that modules add to the sheet.
 * @param {{of: Wire.Summary & {name: string, side?: string, portrait?: string, sheet?: Wire.Json},
 *   origin: string, table: Wire.Table, plugins?: Record<string, Wire.PluginInfo>,
 *   onChange?: (sheet: Wire.Json) => void, aside?: ComponentChildren,
 *   children: ComponentChildren}} props
 */
export function Summary({ of, origin, table, plugins, onChange, aside, children }) {
  const combatant = { side: "heroes", status: "up", band: "unhurt", ...of };
  return html`
    <article class="arrival stack" aria-label=${of.name}>
      <header>
        <${Token} combatant=${combatant} />
        <div class="grow">
          <h3>${of.name}</h3>
          <small class="hint">${origin}</small>
        </div>
        ${aside}
      </header>
      ${children}
      <${Gauges} combatant=${combatant} />
      ${
        of.warnings &&
        html`
          <ul class="cautions">
            ${of.warnings.map(
              (warning) => html`
                <li>${say(warning)}</li>
              `,
            )}
          </ul>
        `
      }
      <${Details} combatant=${combatant} />
      <${Parts} table=${table} plugins=${plugins} sheet=${of.sheet} onChange=${onChange} />
    </article>
  `;
}
