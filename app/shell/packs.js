// A pack is many parts in one piece: a line of JSON that lists [name, size], then their bytes.
// Unpacking one takes milliseconds, where a zip would have to go through Python.

export const FOLDER = "/app";

export function pack(parts) {
  const listing = new TextEncoder().encode(`${JSON.stringify(parts.map(([name, data]) => [name, data.length]))}\n`);
  return new Blob([listing, ...parts.map(([, data]) => data)]);
}

export function partsOf(bytes) {
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  return listing.map(([name, size]) => [name, bytes.subarray(start, (start += size))]);
}

// Of Python's files, by their paths.
export function unpack(fileSystem, bytes) {
  for (const [path, data] of partsOf(bytes)) {
    const whole = `${FOLDER}/${path}`;
    fileSystem.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    fileSystem.writeFile(whole, data, { canOwn: true });
  }
}
