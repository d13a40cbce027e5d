// All scenarios. They run in one process for each pair of a browser and a host, so that the browser starts once.

import "./chess.js";
import "./variants.js";
import "./hands.js";
import "./clocks.js";
import "./presses.js";
import "./editor.js";
import "./study.js";
import "./library.js";
import "./coach.js";
import "./screens.js";
import "./site.js";
