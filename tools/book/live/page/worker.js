// Starts Python from the parts in the first message. Each later one calls a Python function.

const MOST_MEMORY = 800e6; // bytes, which is twice what Python's own limits allow
const PAGE = 65536; // bytes

// Those limits are checked only now and then. By that time, a phone may have closed the tab.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE > MOST_MEMORY) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

async function start({ loader, runtime, library, lock, wasm }) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [loader, runtime].map((script) => import(URL.createObjectURL(script))),
  );
  // Pyodide has no option for a module that is compiled already, and hangs if its own attempt fails.
  const plainFetch = fetch;
  self.fetch = (url, ...rest) => (String(url).endsWith(".wasm") ? Promise.resolve() : plainFetch(url, ...rest));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports).catch(fail),
  });
  const python = await loadPyodide({
    indexURL: `${location.origin}/`, // nothing is fetched from there
    createPyodideModule,
    stdLibURL: URL.createObjectURL(library),
    lockFileContents: lock,
  });
  python.pyimport("tools.book.live.host");
  return python;
}

function fail(error) {
  postMessage({ failed: String(error) });
}

function serve(python) {
  onmessage = ({ data: { call, request } }) => {
    try {
      postMessage({ reply: python.pyimport(call)(request) });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({ started: true });
}

onmessage = ({ data }) => start(data).then(serve, fail);
