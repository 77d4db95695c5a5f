// node bytecode.mjs PYODIDE SOURCES.zip COMPILED.zip
// Starts the kernel as a browser would, and keeps the bytecode of each module that it compiles,
// under the name of the module's source. The rest would double the download, and is seldom used.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, sources, compiled] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.unpackArchive(new Uint8Array(readFileSync(sources)), "zip", {
  extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
});
pyodide.runPython(`
import importlib.util, marshal, pkgutil, re, sys, zipfile, zipimport
from importlib.machinery import SourceFileLoader

made = {}
def noting(compiler, place):
    def compile_once(*arguments, **options):
        path = arguments[place]
        if path not in made:
            made[path] = compiler(*arguments, **options)
        return made[path]
    return compile_once
SourceFileLoader.source_to_code = noting(SourceFileLoader.source_to_code, 2)
zipimport._compile_source = noting(zipimport._compile_source, 0)

import piplite.piplite, pyodide_kernel, anywidget, nimlib
for module in pkgutil.walk_packages(nimlib.__path__, "nimlib."):
    try:
        if not module.name.endswith("__main__"):
            __import__(module.name)
    except ImportError:  # it needs matplotlib, say, but has been compiled by now
        pass

for module in list(sys.modules.values()):  # those that Pyodide imported before we could watch
    loader = getattr(module, "__loader__", None)
    if isinstance(loader, zipimport.zipimporter) and hasattr(module, "__file__"):
        loader.get_code(module.__spec__.name)

UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552
with zipfile.ZipFile("/compiled.zip", "w") as archive:
    for path, code in list(made.items()):
        name = re.sub(r".*(site-packages|[.]zip)/", "", path)
        archive.writestr(name, UNCHECKED + marshal.dumps(code))
`);
writeFileSync(compiled, pyodide.FS.readFile("/compiled.zip"));
