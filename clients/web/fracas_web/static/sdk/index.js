/** The SDK's public names. It needs no DOM, only `WebSocket`, `crypto` and `Intl`. */

export { Client, Rejection } from "./client.js";
export { applies, fill, fits, shownOptions } from "./filling.js";
export { linkToken, makeLink, socketUrl } from "./links.js";
export { applyPatch } from "./patch.js";
export { eventText, Wording } from "./wording.js";
