/** The query of the address at which this tab arrived. */
export const landing = new URLSearchParams(globalThis.location?.search);
