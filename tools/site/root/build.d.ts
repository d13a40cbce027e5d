/** What the packer tells the service worker. `shell` has the paths of all small files but the front page. */
declare const BUILD: { version: string; shell: string[]; downloads: import("../page/messages.js").Download[] };
