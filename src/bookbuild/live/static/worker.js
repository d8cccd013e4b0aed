// Python, in a worker that the page can end at any moment.
// It is sent {request, file}, and answers with messages that each have a `kind`.
// The build defines FILES, and the page gives their folder as the worker's name.
const HERE = new URL(self.name);
// A phone may close a whole tab that takes more. Past this, Python raises MemoryError.
const MOST_BYTES = 512 * 2 ** 20;
const PATIENCE = 30_000;

async function download(address, advance) {
  const stalled = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), PATIENCE);
  };
  wait();
  const response = await fetch(address, { signal: stalled.signal });
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const chunks = [];
  for (const reader = response.body.getReader(); ; wait()) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    advance(value.length);
  }
  clearTimeout(timer);
  return new Blob(chunks);
}

const unzip = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

// Returns each file's bytes. The files are kept for other chapters, if the browser allows it.
async function fetchFiles() {
  const cache = await (async () => caches.open(`book-python ${HERE.pathname}`))().catch(() => {});
  const files = await Promise.all(
    Object.entries(FILES).map(async ([role, { name, size }]) => {
      const address = new URL(name, HERE).href;
      const kept = await cache?.match(address).then((response) => response?.blob()).catch(() => {});
      return { role, address, size, kept };
    }),
  );
  const total = files.reduce((sum, { size, kept }) => sum + (kept ? 0 : size), 0);
  let loaded = 0;
  const advance = (bytes) => postMessage({ kind: "downloading", loaded: (loaded += bytes), total });
  const contents = await Promise.all(
    files.map(async ({ role, address, kept }) => {
      const blob = kept ?? (await download(address, advance));
      // Unzipping checks it. What is broken is not kept, and is fetched afresh on a retry.
      const bytes = await unzip(blob).catch(async (error) => {
        await cache?.delete(address);
        throw error;
      });
      if (!kept) await cache?.put(address, new Response(blob)).catch(() => {});
      return [role, bytes];
    }),
  );
  const isCurrent = ({ url }) => files.some(({ address }) => address === url);
  cache?.keys().then((all) => all.forEach((request) => isCurrent(request) || cache.delete(request)));
  return Object.fromEntries(contents);
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > MOST_BYTES) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

async function start(files) {
  const module = (role) => import(URL.createObjectURL(new Blob([files[role]], { type: "text/javascript" })));
  // Pyodide fetches its own files. It gets them from memory, and nothing else from anywhere.
  self.fetch = async (address) => {
    const bytes = files[String(address).split("/").pop()];
    if (!bytes) throw new TypeError("Code in the page cannot use the network.");
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  };
  limitMemory();
  const { loadPyodide } = await module("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: HERE.href,
    packageBaseUrl: HERE.href,
    lockFileContents: new TextDecoder().decode(files["lock.json"]),
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
    env: { PYTHONHASHSEED: "0" },
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const role of ["packages.tar", "book.tar"]) pyodide.unpackArchive(files[role], "tar", { extractDir });
  files = {};
  // All that a first run would otherwise import, and so leave open to being patched.
  pyodide.runPython("import numpy.random, estimation");
  const { run } = pyodide.pyimport("bookkit.live.running");
  const send = (text) => postMessage(JSON.parse(text));
  return ({ request, file }) => {
    const bytes = file && pyodide.toPy(file);
    run(JSON.stringify(request), send, bytes);
    bytes?.destroy();
  };
}

const fail = (kind) => (error) => postMessage({ kind, detail: String(error) });

fetchFiles().then(async (files) => {
  postMessage({ kind: "starting" });
  const run = await start(files).catch(fail("unable"));
  if (!run) return;
  onmessage = ({ data }) => {
    try {
      run(data);
      postMessage({ kind: "done" });
    } catch (error) {
      fail("crashed")(error);
    }
  };
  postMessage({ kind: "ready" });
}, fail("offline"));
