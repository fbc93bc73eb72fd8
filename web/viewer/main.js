// The page of `hitmask draw`: the viewer, on the replay in the page, at the place in its address.

import { readAddress, writeAddress } from "./address.js";
import { byId } from "./dom.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer(JSON.parse(byId("replay", HTMLScriptElement).text), { onPlace: writeAddress });
viewer.goTo(readAddress());
addEventListener("hashchange", () => viewer.goTo(readAddress()));

// For the browser tests, which must know where a body is drawn.
Object.assign(globalThis, { hitmaskViewer: viewer });
