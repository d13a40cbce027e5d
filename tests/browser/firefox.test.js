process.env.KACHEL_BROWSER = "firefox";
await import("./scenarios.js");
