// Printed text is passed to the page in batches, and only up to a limit.

const MOST_PRINTED = 100000; // characters, by one cell

// Each print is a message from the worker. One by one, an endless loop's would freeze the page.
window.Worker = class extends Worker {
  #held;
  #request;
  #printed = 0;

  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", (event) => event.isTrusted && this.#gather(event));
  }

  #gather(event) {
    const { type, bundle, parentHeader } = event.data?._kernelMessage ?? {};
    if (type !== "stream") return this.#pass();
    event.stopImmediatePropagation();
    if (parentHeader.msg_id !== this.#request)
      [this.#request, this.#printed] = [parentHeader.msg_id, 0];
    if (this.#printed > MOST_PRINTED) return;
    this.#printed += bundle.text.length;
    if (this.#printed > MOST_PRINTED)
      bundle.text += "\n[What this cell goes on to print is not shown.]\n";
    if (this.#held?.bundle.name === bundle.name)
      return void (this.#held.bundle.text += bundle.text);
    this.#pass();
    this.#held = event.data._kernelMessage;
    setTimeout(() => this.#pass(), 100);
  }

  #pass() {
    const data = { _kernelMessage: this.#held };
    if (this.#held) this.dispatchEvent(new MessageEvent("message", { data }));
    this.#held = undefined;
  }
};
