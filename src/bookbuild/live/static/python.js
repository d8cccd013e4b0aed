// The page's one worker, and the runs that wait for it.
import { attempt, STATIC } from "./store.js";

const FOLDER = new URL("python/", STATIC);
const ASKED = `book-python ${FOLDER.pathname}`;
const FAILED_STARTS = ["offline", "unable"];

let script; // Fetched once, so that Python can start again after a stop with no connection.
let worker;
let state; // The worker's last word about itself, or nothing if there is no worker.
const runs = [];

async function fetchScript() {
  const response = await fetch(new URL("worker.js", FOLDER), { cache: "no-cache", signal: AbortSignal.timeout(30_000) });
  if (!response.ok) throw new Error(response.statusText);
  return URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" }));
}

async function start() {
  const starting = (state = { kind: "starting" });
  script ??= await fetchScript().catch(() => {});
  if (state !== starting) return;
  if (!script) return end({ kind: "offline" });
  worker = new Worker(script, { type: "module", name: FOLDER.href });
  worker.onerror = () => end({ kind: state.kind === "running" ? "crashed" : "unable" });
  worker.onmessage = ({ data }) => {
    if ([...FAILED_STARTS, "crashed"].includes(data.kind)) return end(data);
    if (state.kind === "running" && data.kind !== "done") return runs[0].hear(data);
    if (data.kind === "done") runs.shift().finish(data);
    state = data.kind === "done" ? { kind: "ready" } : data;
    advance();
  };
}

function advance() {
  if (state.kind === "ready" && runs.length) {
    state = { kind: "running" };
    attempt(() => sessionStorage.setItem(ASKED, "yes"));
    worker.postMessage(runs[0].message);
  }
  runs.forEach((run, place) => run.hear(place && state.kind === "running" ? { kind: "waiting" } : state));
}

function end(reason) {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = state = undefined;
  // The site may have changed since, and with it the files that the script names.
  if (FAILED_STARTS.includes(reason.kind)) script = undefined;
  for (const run of runs.splice(0)) run.finish(reason);
}

// Runs code, passes each message to `hear`, and resolves to the last, which says how it ended.
export function run(message, hear) {
  return new Promise((finish) => {
    runs.push({ message, hear, finish });
    if (!state) start();
    advance();
  });
}

// Ending its worker is the only way to interrupt Python. Another starts at once, for the next run.
export function stop() {
  const wasRunning = state?.kind === "running";
  end({ kind: "stopped" });
  if (wasRunning) start();
}

// Starts Python ahead of a run, but only if the reader has already run some in this tab.
export function warm() {
  if (!state && attempt(() => sessionStorage.getItem(ASKED))) start();
}
