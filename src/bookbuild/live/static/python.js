// The page's one worker, and the runs that wait for it.
import { attempt, STATIC } from "./store.js";

const FOLDER = new URL("python/", STATIC);
const ASKED = `book-python ${FOLDER.pathname}`;
const FAILURES = ["offline", "unable", "crashed"];

let worker;
let state; // The worker's last word about itself.
const runs = [];

function start() {
  state = { kind: "starting" };
  try {
    worker = new Worker(new URL("worker.js", FOLDER), { type: "module" });
  } catch {
    return end({ kind: "unable" });
  }
  worker.onerror = () => end({ kind: state.kind === "running" ? "crashed" : "offline" });
  worker.onmessage = ({ data }) => {
    if (FAILURES.includes(data.kind)) return end(data);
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
  worker = undefined;
  for (const run of runs.splice(0)) run.finish(reason);
}

// Runs code, passes each message to `hear`, and resolves to the last, which says how it ended.
export function run(message, hear) {
  return new Promise((finish) => {
    runs.push({ message, hear, finish });
    if (!worker) start();
    if (worker) advance();
  });
}

// Ending its worker is the only way to interrupt Python. Another starts at once, for the next run.
export function stop() {
  const wasRunning = state.kind === "running";
  end({ kind: "stopped" });
  if (wasRunning) start();
}

// Starts Python ahead of a run, but only if the reader has already run some in this tab.
export function warm() {
  if (!worker && attempt(() => sessionStorage.getItem(ASKED))) start();
}
