/** "Will this kill my party?" Bots play out the fight as it stands, while the GM watches. */

import { html, useEffect, useMemo, useState } from "../page/html.js";
import { client, reasonOf } from "../page/session.js";
import { language, say, t } from "../page/words.js";
import { Dialog } from "../widgets/dialog.js";
import { Outlook } from "./outlook.js";

/** @import * as Wire from "../sdk/protocol.js" */
/** @typedef {Omit<Wire.Forecast, "type" | "id" | "problem"> & {problem?: Wire.Label}} News */

const FIGHTS = { usual: 1000, many: 10_000 };

/** @param {number} n */
const counted = (n) => n.toLocaleString(language);

/** @param {{view: Wire.View}} props */
export default function Forecast({ view }) {
  // The table as it was at the start, to tell when the forecast is out of date.
  const [run, setRun] = useState({ fights: FIGHTS.usual, view });
  const [latest, stop] = useForecast(run);
  const { done, total, finished, notes, outlook, problem } = latest;
  const isStale = view.combatants !== run.view.combatants || view.fight !== run.view.fight;
  const progress = t("forecast.progress", { n: counted(done), total: counted(total) });
  const again = (/** @type {number} */ fights) => setRun({ fights, view });

  return html`
    <${Dialog} title=${t("forecast")} view=${view} look="tall">
      <div class="body stack outlook" tabindex="0" role="group" aria-label=${t("forecast")}>
        ${
          problem &&
          html`
            <p class="warning" role="alert">${say(problem)}</p>
          `
        }
        ${
          outlook &&
          html`
            <${Outlook} outlook=${outlook} />
          `
        }
        ${
          notes.length > 0 &&
          html`
            <section>
              <h3>${t("forecast.notes")}</h3>
              ${notes.map(
                (note) => html`
                  <p class="hint">${say(note)}</p>
                `,
              )}
            </section>
          `
        }
      </div>
      <footer>
        <div class="grow headway">
          <progress value=${done} max=${total} aria-label=${t("forecast")}></progress>
          <small class="hint" aria-hidden=${finished}>${progress}</small>
          <small role="status">
            <span class="unseen">${finished && progress}</span>
            ${isStale && t("forecast.stale")}
          </small>
        </div>
        <button class="quiet" disabled=${!finished} onClick=${() => again(FIGHTS.many)}>
          ${t("forecast.many", { n: counted(FIGHTS.many) })}
        </button>
        <button
          class=${finished && isStale ? "primary" : ""}
          onClick=${finished ? () => again(FIGHTS.usual) : stop}
        >
          ${finished ? t("forecast.again") : t("forecast.stop")}
        </button>
      </footer>
    <//>
  `;
}

/**
 * Runs one for each new `run`, for as long as it is on show.
 * @param {{fights: number}} run
 * @returns {[News, () => void]} The latest news, and a way to stop.
 */
function useForecast(run) {
  /** @type {News} */
  const unbegun = { done: 0, total: run.fights, finished: false, notes: [] };
  const [latest, setLatest] = useState(unbegun);
  const stopper = useMemo(() => new AbortController(), [run]);
  useEffect(() => {
    let wanted = true;
    const fail = (/** @type {Wire.Label} */ problem) =>
      wanted && setLatest((held) => ({ ...held, finished: true, problem }));
    setLatest(unbegun);
    client
      .forecast({ fights: run.fights, signal: stopper.signal }, (news) => wanted && setLatest(news))
      .then(
        ({ finished }) => finished || fail(t("forecast.cut")),
        (error) => fail(reasonOf(error)),
      );
    return () => {
      wanted = false;
      stopper.abort();
    };
  }, [run]);
  return [latest, () => stopper.abort()];
}
