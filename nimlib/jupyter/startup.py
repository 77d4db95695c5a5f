"""Installed among IPython's startup files. It affects only notebooks that use nimlib."""

if "get_ipython" in globals():  # as PYTHONSTARTUP, it is read by plain Python too
    globals()["get_ipython"]().extension_manager.load_extension(
        "nimlib.browser_kernel"
        if __import__("sys").platform == "emscripten"
        else "nimlib.new_kernel"
    )
