"""JupyterLite in real Chromium, for the tests and the benchmark."""

from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Locator, Page

from tools.lab import Lab

_PANEL = "jupyterapp.shell.currentWidget"


class Lite(Lab):
    """One page of the site at `url`. Files are in its storage: there is no folder or server."""

    def __init__(self, page: Page, url: str) -> None:
        self.page, self.url = page, url

    @property
    def bar(self) -> Locator:
        return self.page.locator("#nim-bar")

    def press(self, label: str) -> None:
        self.bar.get_by_role("button", name=label, exact=True).click()

    def visit(self, name: str, **query: str) -> None:
        """Follow a lesson's link, and wait until it can be read. `wait_for` waits for Python."""
        self.page.goto(f"{self.url}lite/lab/index.html?{urlencode({'path': name, **query})}")
        self.wait_until_shown(name)

    def wait_until_shown(self, name: str) -> None:
        self.page.wait_for_function(
            f"name => window.jupyterapp && {_PANEL}?.context?.path === name && {_PANEL}.isRevealed",
            arg=name,
            polling=50,
        )

    def shown(self) -> Any:
        """The notebook in front."""
        return self.page.evaluate(f"{_PANEL}.model.toJSON()")

    def stored(self, name: str) -> Any:
        """A notebook as it would be opened."""
        return self.page.evaluate(
            """async name => (await jupyterapp.serviceManager.contents
                .get(name, {content: true, format: "json"})).content""",
            name,
        )

    def files(self) -> set[str]:
        folder = self.page.evaluate("jupyterapp.serviceManager.contents.get('')")
        return {file["name"] for file in folder["content"]}

    def wait_until_saved(self) -> None:
        self.page.wait_for_function(f"!{_PANEL}.model.dirty", polling=50)

    def execute(self, cells: list[Any]) -> list[list[Any]]:
        """Run code cells in the kernel in front, and give their outputs without drawing them.

        A widget's view gains "live", which says whether the kernel has opened its model.
        """
        outputs: list[list[Any]] = self.page.evaluate(
            f"""async cells => {{
                const kernel = {_PANEL}.sessionContext.session.kernel, all = [];
                const VIEW = "application/vnd.jupyter.widget-view+json", opened = new Set();
                kernel.handleComms = false;  // or the page would build every widget
                for (const cell of cells) {{
                    const code = [cell.source].flat().join(""), outputs = [];
                    const future = kernel.requestExecute({{code}}, true, {{cellId: cell.id}});
                    future.onIOPub = ({{header: {{msg_type}}, content}}) => {{
                        if (msg_type === "clear_output") outputs.length = 0;
                        if (msg_type === "comm_open") opened.add(content.comm_id);
                        const view = content.data?.[VIEW];
                        if (view) view.live = opened.has(view.model_id);
                        if (/^(stream|display_data|execute_result|error)$/.test(msg_type))
                            outputs.push({{output_type: msg_type, ...content}});
                    }};
                    await future.done;
                    all.push(outputs);
                }}
                kernel.handleComms = true;
                return all;
            }}""",
            [{"id": cell.get("id"), "source": cell["source"]} for cell in cells],
        )
        return outputs
