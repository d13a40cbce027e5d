process.env.KACHEL_BROWSER = "chromium";
await import("./scenarios.js");
