// The packer writes downloads.js.

import type { Download } from "../messages.js";

declare const downloads: Download[];
export default downloads;
