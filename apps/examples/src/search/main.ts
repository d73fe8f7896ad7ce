import type { Match, News, Search } from "./messages.ts";

const MOST_SHOWN = 5;

const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;
const [status, error, results] = ["status", "error", "results"].map(byId);
const download = byId<HTMLProgressElement>("download");
const query = byId<HTMLInputElement>("query");
const passages = byId<HTMLTextAreaElement>("passages");

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
let isSearching = false;
/** Whether the text has changed during the search that is under way. */
let isStale = false;

function search(): void {
  isStale = isSearching;
  if (isSearching) return;
  isSearching = true;
  const lines = passages.value.split("\n").map((line) => line.trim());
  const hub = new URLSearchParams(location.search).get("hub");
  worker.postMessage({ hub, query: query.value, passages: lines.filter(Boolean) } satisfies Search);
}

function itemOf({ text, score }: Match): HTMLElement {
  const item = document.createElement("li");
  item.append(
    Object.assign(document.createElement("data"), { value: `${score}`, textContent: score.toFixed(2) }),
    text,
  );
  return item;
}

function show(news: News): void {
  if ("loaded" in news) {
    const [loaded, total] = [news.loaded, news.total].map((bytes) => (bytes / 1e6).toFixed(1));
    if (news.total > 0) download.value = news.loaded / news.total;
    status.textContent = `Fetching the model: ${loaded} of ${total} MB`;
    return;
  }
  download.style.display = "none";
  error.hidden = !("error" in news);
  if ("error" in news) {
    status.textContent = "";
    error.textContent = `The search failed. ${news.error}`;
  } else {
    status.textContent = `Searched ${news.matches.length} lines in ${news.milliseconds.toFixed(0)} ms`;
    results.replaceChildren(...(query.value.trim() === "" ? [] : news.matches.slice(0, MOST_SHOWN).map(itemOf)));
  }
  isSearching = false;
  if (isStale) search();
}

worker.addEventListener("message", ({ data }) => show(data));
worker.addEventListener("error", ({ message = "Its worker could not be loaded." }) => show({ error: message }));
for (const field of [query, passages]) field.addEventListener("input", search);
search();
