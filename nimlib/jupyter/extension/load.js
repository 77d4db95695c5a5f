// JupyterLab looks here for a prebuilt extension. Ours is plain modules, so it has no build step.
{
  const here = document.currentScript.src;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["nim-course"] = {
    init() {},
    async get(name) {
      const module = await import(new URL(name, here));
      return () => ({ __esModule: true, default: module.default });
    },
  };
}
