// The study as a whole: its tags, the position as text, and the ways in and out.

import { request } from "../api.js";
import { byId, html, onClick, typed } from "../dom.js";
import { copyText } from "../files.js";
import { drawing, mode } from "../mode.js";
import { toast } from "../notices.js";
import { download } from "../screens/export.js";
import { openText, showPaste } from "../screens/paste.js";
import { ask } from "../screens/prompts.js";
import { change, notebook, target } from "./notebook.js";

const form = typed("tags-form", HTMLFormElement);
const fen = typed("fen", HTMLInputElement);

/** @param {string} value */
function isKnown(value) {
  return /[^?.* ]/.test(value);
}

drawing.addEventListener("draw", () => {
  if (mode.name !== "analysis") return;
  fen.value = notebook.shown.fen;
  const tags = notebook.view.tags.filter(([, value]) => isKnown(value));
  byId("tags").replaceChildren(...tags.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
});

onClick("edit-tags", async () => {
  const { tags, result } = notebook.view;
  const before = new Map(tags.map(([name, value]) => [name.toLowerCase(), isKnown(value) ? value : ""])).set("result", result);
  const fields = [...form.elements].filter((it) => it instanceof HTMLInputElement || it instanceof HTMLSelectElement);
  for (const field of fields) field.value = before.get(field.name.toLowerCase()) ?? "";
  if ((await ask("tags-dialog")) !== "save") return;
  const changed = fields.filter(({ name, value }) => value !== (before.get(name.toLowerCase()) ?? ""));
  await Promise.all(changed.map(({ name, value }) => change({ tag: { name, value } })));
});

onClick("study-copy", async () => {
  const { file } = await request("download", target());
  if (file) toast(await copyText(file.text));
});
onClick("study-download", () => download(target()).then((refusal) => refusal && toast(refusal)));
onClick("analysis-paste", () => showPaste(notebook.view.variant));

byId("fen-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const refusal = await openText(fen.value, notebook.view.variant);
  if (refusal) toast(refusal);
});
