// All scenarios. They run in one process for each browser, so that it starts once.

import "./chess.js";
import "./variants.js";
import "./hands.js";
import "./clocks.js";
import "./presses.js";
import "./editor.js";
import "./screens.js";
