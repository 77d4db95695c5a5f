// What a cell prints or displays is passed to the page in batches, and only up to a limit.

const MOST = { characters: 100000, lines: 2000, outputs: 500 }; // by one cell, since it last cleared them
const CUT_OFF = "\n[What this cell goes on to print is not shown.]\n";

// Each print is a message from the worker. One by one, an endless loop's would freeze the page.
window.Worker = class extends Worker {
  #held;
  #request;
  #room; // what is left of MOST
  #full;

  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", (event) => event.isTrusted && this.#gather(event));
  }

  #gather(event) {
    const { type, bundle, parentHeader } = event.data?._kernelMessage ?? {};
    if (!["stream", "display_data", "clear_output"].includes(type)) return this.#pass();
    if (type === "clear_output" || parentHeader.msg_id !== this.#request) {
      [this.#request, this.#room, this.#full] = [parentHeader.msg_id, { ...MOST }, false];
    }
    if (type === "clear_output") return this.#pass();
    // An output with no data shows nothing, and may hold the verdicts of the cell's checks.
    const fits = () => !this.#full && this.#room.outputs-- > 0;
    if (type === "display_data" && (!Object.keys(bundle.data).length || fits())) return this.#pass();
    event.stopImmediatePropagation();
    if (this.#full) return;
    const name = bundle.name ?? "stdout";
    const text = type === "stream" ? this.#fit(bundle.text) : this.#cutOff();
    if (this.#held?.bundle.name === name) return void (this.#held.bundle.text += text);
    this.#pass();
    this.#held = { type: "stream", parentHeader, bundle: { name, text } };
    setTimeout(() => this.#pass(), 100);
  }

  // As much of the text as there is room for.
  #fit(text) {
    const lines = text.slice(0, this.#room.characters).split("\n", this.#room.lines + 1);
    const kept = lines.join("\n");
    this.#room.characters -= kept.length;
    this.#room.lines -= lines.length - 1;
    return kept === text ? text : kept + this.#cutOff();
  }

  #cutOff() {
    this.#full = true;
    return CUT_OFF;
  }

  #pass() {
    const data = { _kernelMessage: this.#held };
    if (this.#held) this.dispatchEvent(new MessageEvent("message", { data }));
    this.#held = undefined;
  }
};
