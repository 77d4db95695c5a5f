// Starts Python, and passes each message from the page to host.py, in the order of their arrival.

let received = 0;

async function unpacked(name, type) {
  const response = await fetch(`${name}.bin`);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      postMessage({ received: (received += chunk.length) });
      onward.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function start() {
  const address = async (name, type) => URL.createObjectURL(await (await unpacked(name, type)).blob());
  const [{ loadPyodide }, { default: createPyodideModule }, stdLibURL, lockFileContents, wasm] = await Promise.all([
    import("./pyodide.js"),
    address("mjs", "text/javascript").then((url) => import(url)),
    address("zip", "application/zip"),
    unpacked("lock", "application/json").then((response) => response.json()),
    WebAssembly.compileStreaming(unpacked("wasm", "application/wasm")),
  ]);
  // Pyodide has no option for a module that is compiled already, and hangs if its own attempt fails.
  const plainFetch = fetch;
  self.fetch = (url, ...rest) => (String(url).endsWith(".wasm") ? Promise.resolve() : plainFetch(url, ...rest));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports).catch(fail),
  });
  const python = await loadPyodide({ indexURL: "./", createPyodideModule, stdLibURL, lockFileContents });
  return python.pyimport("host").answer;
}

function fail(error) {
  console.error(error);
  postMessage({ failed: true });
}

const started = start();
started.catch(() => {}); // the first message, which may come later, reports it
onmessage = ({ data }) => started.then((answer) => postMessage({ view: answer(data) })).catch(fail);
