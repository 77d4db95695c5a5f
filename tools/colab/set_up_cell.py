# @title Run this cell first
# @markdown Press ▶ to fetch the course's games and exercises. Do that again whenever Colab gives
# @markdown you a new session. To keep your answers, choose *File → Save a copy in Drive*.
def set_up_the_course(repository: str, branch: str) -> None:
    import importlib.metadata
    import subprocess
    import sys
    import tempfile

    if "google.colab" not in sys.modules:
        print("This isn't Colab, so nothing was installed.")
        print(f"If you don't have the course yet, follow the instructions at {repository}")
        return

    def is_installed(package: str) -> bool:
        return any(importlib.metadata.distributions(name=package))

    def run(*command: str) -> None:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            problem = f"The course could not be installed from the branch {branch} of {repository}."
            raise RuntimeError(f"{problem}\n\n{done.stderr}")

    # PyPI's package called nimlib has nothing to do with this course, and would get in its way.
    wrong_nimlib = is_installed("nimlib")
    if wrong_nimlib or not is_installed("nim-course"):
        pip = [sys.executable, "-m", "pip"]
        with tempfile.TemporaryDirectory() as folder:
            run("git", "clone", "--quiet", "--depth=1", f"--branch={branch}", repository, folder)
            if wrong_nimlib:
                print("Removing PyPI's nimlib, which is a different project with the same name.")
                run(*pip, "uninstall", "--yes", "nimlib")
            # Colab has every library that the lessons need, and --no-deps leaves them all alone.
            run(*pip, "install", "--no-deps", "--force-reinstall", folder)
        for name in [name for name in sys.modules if name.partition(".")[0] == "nimlib"]:
            del sys.modules[name]
        importlib.invalidate_caches()
    print("The course is ready.")
