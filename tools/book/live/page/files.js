// The addresses of the files that a page fetches for itself.
//
// scripts.py defines FILES, which gives each one's name in this build, its size and any other facts.

const FOLDER = new URL(".", document.currentScript.src);

/** The address of the site's front page, without "index.html". */
export const SITE = new URL("../../", FOLDER);

/** The address of a file in the same folder as this script. */
export const beside = (name) => new URL(name, FOLDER).href;
export const addressOf = (file) => beside(FILES[file].name);
export const factsOf = (file) => FILES[file];
export const sharedNames = () => Object.keys(FILES);

/** Has the reader asked their browser to fetch nothing that they don't use? */
export const savesData = () => Boolean(navigator.connection?.saveData);

/** Fetch a file that the build has compressed. `onChunk` is told the size of each piece. */
export async function unpacked(address, type, onChunk = () => {}) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      onChunk(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
