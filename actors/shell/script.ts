/** Rejects if the script cannot be fetched, or the page's policy forbids it. */
export function loadScript(src: string): Promise<unknown> {
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror })),
  );
}
