// All scenarios. They run in one process for each browser, so that it starts once.

import "./chess.js";
import "./variants.js";
import "./screens.js";
