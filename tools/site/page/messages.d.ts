// What the page and its workers tell each other.

/** A call of one of the module's exports. */
export interface Task {
  name: "answer" | "search" | "bench";
  subject: string;
  input: string;
  /** For `answer`: what each engine has reported since the last request. */
  events?: Record<string, string[]>;
  /** For `answer`, when a request is repeated: the search that it wanted. */
  thought?: Thought;
  /** For `search`: a blob's address. The search ends once it is revoked. */
  permit?: string;
}

export interface Thought {
  job: string;
  /** Null if the search was stopped. */
  result: string | null;
}

/** What a worker has not been sent before. */
export interface Supplies {
  module?: WebAssembly.Module;
  files: Record<string, Uint8Array>;
}

/** Sent while a task runs. */
export type Note =
  | { kind: "start"; engine: string; job: string }
  | { kind: "stop"; engine: string }
  | { kind: "event"; event: string };

export interface Result {
  output?: string;
  /** Why there is no output, in words for the player. */
  failure?: string;
  /** The task must be repeated with this file. */
  missing?: string;
  /** The request must be repeated with the result of this search. */
  wanted?: { engine: string; job: string };
  /** Why the browser has not stored all changes, in words for the player. */
  unstored?: string;
}

/** The module, a network or a table. `url` is from the site's root, and `size` is compressed. */
export interface Download {
  name: string;
  group: string;
  url: string;
  size: number;
}
