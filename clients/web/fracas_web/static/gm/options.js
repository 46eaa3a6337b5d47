/** The table's name, options and modules. Each change takes effect at once. */

import { usePlugins } from "../page/answers.js";
import { html } from "../page/html.js";
import { act } from "../page/session.js";
import { sayKey, t } from "../page/words.js";
import { makePatch } from "../sdk/patch.js";
import { Dialog } from "../widgets/dialog.js";
import { Renaming, Toggle } from "../widgets/inputs.js";
import { SchemaForm } from "./schema-form.js";

/** @import {Json, View} from "../sdk/protocol.js" */

/** @param {{view: View}} props */
export function Options({ view }) {
  const plugins = usePlugins() ?? {};
  const { name, system, modules, options } = view.table;
  const nameOf = (/** @type {string} */ id) => sayKey(`${id}.name`, id);

  /** @type {(plugin: string, children?: unknown) => unknown} */
  const optionsOf = (plugin, children) => html`
    <${SchemaForm}
      lazy
      key=${plugin}
      title=${nameOf(plugin)}
      plugin=${plugin}
      part="options"
      plugins=${plugins}
      value=${options[plugin]}
      onChange=${(/** @type {Json} */ now) =>
        act({ type: "configure", options: { [plugin]: makePatch(options[plugin] ?? {}, now) } })}
    >
      ${children}
    <//>
  `;

  const presets = plugins[system]?.presets?.map(
    (preset) => html`
      <button
        title=${sayKey(`${system}.preset.${preset}.about`)}
        onClick=${() => act({ type: "configure", preset })}
      >
        ${sayKey(`${system}.preset.${preset}`, preset)}
      </button>
    `,
  );
  const fitting = Object.keys(plugins).filter((id) => {
    const { system: isSystem, needs = [] } = plugins[id];
    const fits = needs.every((need) => need === system || !plugins[need]?.system);
    return id !== "core" && !isSystem && fits;
  });
  // One whose plugin has gone missing must still be there to switch off.
  const switches = [...new Set([...fitting, ...modules])].map(
    (id) => html`
      <${Toggle}
        key=${id}
        label=${nameOf(id)}
        hint=${sayKey(`${id}.about`)}
        value=${modules.includes(id)}
        onChange=${(/** @type {boolean} */ on) =>
          act({
            type: "configure",
            modules: on ? [...modules, id] : modules.filter((m) => m !== id),
          })}
      />
    `,
  );

  return html`
    <${Dialog} title=${t("gm.options")} view=${view} look="tall">
      <div class="body stack options">
        <${Renaming}
          label=${t("host.name")}
          value=${name}
          onChange=${(/** @type {string} */ name) => act({ type: "configure", name })}
        />
        ${optionsOf("core")}
        ${optionsOf(
          system,
          presets &&
            html`
              <span class="label">${t("options.preset")}</span>
              <div class="row">${presets}</div>
            `,
        )}
        ${
          switches.length > 0 &&
          html`
            <fieldset class="group">
              <legend>${t("options.modules")}</legend>
              ${switches}
            </fieldset>
          `
        }
        ${modules.map((id) => optionsOf(id))}
      </div>
    <//>
  `;
}
