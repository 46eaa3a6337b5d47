/**
 * The parts of a sheet that modules can extend, such as its weapons. No file holds a module's
 * values, so they are offered here.
 */

import { Struct } from "../gm/schema-form.js";
import { fieldName, itemName, resolved, shapeOf } from "../gm/schemas.js";
import { html } from "../page/html.js";
import { sayKey, t } from "../page/words.js";

/** @import {Scope} from "../gm/schemas.js" */
/** @import {Json, PluginInfo, Table} from "../sdk/protocol.js" */
/** @typedef {{scope: Scope, schema: Json, value: Json, onChange: (value: Json) => void}} Props */

const MOST_FIGURES = 5;
/** A longer list starts folded, unless there is something to fill in. */
const MOST_UNFOLDED = 6;
const BULKY = ["list", "mapping", "struct", "json"];

/**
 * @param {{table: Table, plugins?: Record<string, PluginInfo>, sheet?: Json,
 *   onChange?: (sheet: Json) => void}} props Without `onChange`, they are only listed.
 */
export function Parts({ table: { system, modules }, plugins = {}, sheet = {}, onChange }) {
  const root = plugins[system]?.schemas?.sheet;
  if (!root) return null;
  const scope = { plugin: system, root, plugins, modules: onChange ? modules : [], lazy: false };
  return listsOfParts(scope, resolved(root, scope), sheet).map(({ name, schema, items }) => {
    /** @type {(at: number) => (now: Json) => void} */
    const setter = (at) => (now) =>
      onChange?.({ ...sheet, [name]: items.map((old, i) => (i === at ? now : old)) });
    const open = items.length <= MOST_UNFOLDED || extensions(scope, schema).length > 0;
    return html`
      <details key=${name} class="fold" open=${open}>
        <summary>
          <span class="label">${fieldName(scope, name)}</span>
          <b>${items.length}</b>
        </summary>
        <ul class="parts">
          ${items.map(
            (item, at) => html`
              <${Part} scope=${scope} schema=${schema} value=${item} onChange=${setter(at)} />
            `,
          )}
        </ul>
      </details>
    `;
  });
}

/** @param {Props} props */
function Part({ scope, schema, value, onChange }) {
  const name = itemName(scope, value);
  const inner = listsOfParts(scope, schema, value).flatMap(({ schema, items }) =>
    items.map((item) => [item.name, figures(scope, schema, item)].filter(Boolean).join(" — ")),
  );
  /** @type {(module: string) => (own: Json) => void} */
  const setter = (module) => (own) => {
    // An empty object would still say that the module has a hand in this part.
    const isSet = Object.values(own).some((one) => one !== undefined);
    onChange({ ...value, modules: { ...value.modules, [module]: isSet ? own : undefined } });
  };
  return html`
    <li>
      <div class="grow">
        <b>${name}</b>
        ${(inner.length ? inner : [figures(scope, schema, value)]).map(
          (line) => html`
            <small class="hint">${line}</small>
          `,
        )}
      </div>
      ${extensions(scope, schema).map(
        (own) => html`
          <div class="extension" role="group" aria-label=${name}>
            <${Extension}
              scope=${own}
              schema=${resolved(own.root, own)}
              value=${value.modules?.[own.plugin]}
              onChange=${setter(own.plugin)}
            />
          </div>
        `,
      )}
    </li>
  `;
}

/**
 * Its small controls are always at hand. The bulky ones come once it is in use.
 * @param {Props} props
 */
function Extension(props) {
  const { scope, schema, value } = props;
  const all = Object.entries(schema.properties ?? {});
  const bulky = all.filter(([, one]) => BULKY.includes(shapeOf(resolved(one, scope))));
  const small = all.filter((one) => !bulky.includes(one));
  const form = (/** @type {typeof all} */ fields) => html`
    <${Struct} ...${props} schema=${{ properties: Object.fromEntries(fields) }} />
  `;
  return html`
    ${form(small)}
    ${
      bulky.length > 0 &&
      (value || !small.length) &&
      html`
        <details class="fold">
          <summary>${t("moves.advanced")}</summary>
          ${form(bulky)}
        </details>
      `
    }
  `;
}

/** @type {(scope: Scope, schema: Json, value: Json) => {name: string, schema: Json, items: Json[]}[]} */
function listsOfParts(scope, { properties }, value) {
  return Object.keys(properties).flatMap((name) => {
    const schema = resolved(resolved(properties[name], scope).items ?? {}, scope);
    const items = value[name];
    return schema.properties?.modules && items?.length ? [{ name, schema, items }] : [];
  });
}

/**
 * The scope of each active module that extends this kind of part.
 * @type {(scope: Scope, schema: Json) => Scope[]}
 */
function extensions(scope, { title }) {
  return scope.modules.flatMap((plugin) => {
    const root = scope.plugins[plugin]?.schemas?.[`extends.${title}`];
    return root ? [{ ...scope, plugin, root }] : [];
  });
}

/**
 * A part's first words and numbers, which in any schema are those that matter most.
 * @type {(scope: Scope, schema: Json, part: Json) => string}
 */
function figures(scope, { properties }, part) {
  const said = (/** @type {string} */ key) =>
    `${fieldName(scope, key)}: ${sayKey(`${scope.plugin}.value.${part[key]}`, part[key])}`;
  return Object.keys(properties)
    .filter((key) => key !== "name" && ["string", "number"].includes(typeof part[key]))
    .slice(0, MOST_FIGURES)
    .map(said)
    .join(" · ");
}
