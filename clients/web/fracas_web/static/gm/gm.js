/** The table as its GM sees it. */

import { html } from "../page/html.js";
import { t } from "../page/words.js";
import { ProposalsButton } from "../table/extras.js";
import { Table } from "../table/table.js";
import { openDialog } from "../widgets/dialog.js";
import { IconButton } from "../widgets/icons.js";
import { GettingReady } from "./getting-ready.js";
import { Inspector } from "./inspector.js";
import { Order } from "./order.js";
import { Toolbar } from "./toolbar.js";

/** @import {View} from "../sdk/protocol.js" */

/** @param {{view: View}} props */
export function GmTable({ view }) {
  const id = view.waiting ? view.waiting.combatant : view.fight?.turn;
  const inspect = html`
    <${IconButton}
      icon="edit"
      label=${t("key.edit")}
      keys="E"
      onClick=${() => openDialog(Inspector, { id })}
    />
  `;
  return html`
    <${Table}
      view=${view}
      toolbar=${html`
        <${ProposalsButton} view=${view} />
        <${Toolbar} view=${view} />
      `}
      roster=${html`
        <${Order} view=${view} />
      `}
      calm=${html`
        <${GettingReady} view=${view} />
      `}
      aside=${inspect}
    />
  `;
}
