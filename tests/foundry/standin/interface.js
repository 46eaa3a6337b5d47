/** Windows, notifications, dice and the chat log. Like Foundry's, they take text for HTML. */

import { Hooks } from "./hooks.js";

const parsed = (markup) => document.createRange().createContextualFragment(markup);

export const escapeHTML = (text) => text.replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);

export const notifications = {
  warn: (message) => document.querySelector("#notifications").append(parsed(`<p>${message}</p>`)),
};

export class ApplicationV2 {
  constructor(options) {
    const { classes = [] } = this.constructor.DEFAULT_OPTIONS;
    this.options = { ...options, classes: [...classes, ...(options.classes ?? [])] };
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get rendered() {
    return Boolean(this.element);
  }
  async render() {
    const result = await this._renderHTML();
    this.element ??= this.#frame();
    this._replaceHTML(result, this.element.querySelector(".window-content"));
    if (!this.element.isConnected) document.body.append(this.element);
    return this;
  }
  async close() {
    if (!this.element) return;
    this.element.remove();
    this.element = undefined;
    this._onClose();
  }
  bringToFront() {}
  #frame() {
    const { id, classes, position } = this.options;
    const element = parsed(`<div id="${id}" class="application ${classes.join(" ")}">
      <header>${this.title}<button aria-label="Close window">×</button></header>
      <section class="window-content"></section></div>`).firstChild;
    for (const [side, pixels] of Object.entries({ left: 580, top: 60, ...position })) {
      element.style[side] = `${pixels}px`;
    }
    element.querySelector("button").onclick = () => this.close();
    return element;
  }
}

export class Die {
  constructor({ number, faces, results = [] }) {
    Object.assign(this, { number, faces, results, evaluated: results.length > 0 });
  }
}

export const Roll = {
  fromTerms: (terms) => ({ terms, evaluated: terms.every((term) => term.evaluated) }),
};

/** As Dice So Nice does, it throws a new message's rolls, and those that an update adds. */
export function watchChat() {
  const thrown = new Map();
  globalThis.thrown = [];
  const draw = (message) => {
    // Core makes rolls of double brackets, and the GURPS system makes buttons of single ones.
    const content = parsed(message.content);
    const holder = parsed(`<li data-message-id="${message.id}"></li>`).firstChild;
    holder.append(content);
    if (/\[.*\]/.test(holder.textContent)) throw new Error(`brackets in ${message.content}`);
    Hooks.callAll("renderChatMessageHTML", message, holder);
    const old = document.querySelector(`[data-message-id="${message.id}"]`);
    if (old) old.replaceWith(holder);
    else document.querySelector("#chat").append(holder);

    for (const roll of message.rolls.slice(thrown.get(message.id) ?? 0).map(JSON.parse)) {
      if (!roll.evaluated) throw new Error("Foundry would roll these dice itself");
      if (game.ready) globalThis.thrown.push(roll.terms[0].results.map(({ result }) => result));
    }
    thrown.set(message.id, message.rolls.length);
  };
  game.messages.forEach(draw);
  Hooks.on("createChatMessage", draw);
  Hooks.on("updateChatMessage", draw);
  Hooks.on("deleteChatMessage", ({ id }) =>
    document.querySelector(`[data-message-id="${id}"]`).remove(),
  );
}

export function drawControls() {
  const controls = { tokens: { tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const { title, onChange } of Object.values(controls.tokens.tools)) {
    const button = parsed(`<button>${game.i18n.localize(title)}</button>`).firstChild;
    button.onclick = onChange;
    document.querySelector("#controls").append(button);
  }
}
