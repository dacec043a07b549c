/** The light build has the full one's interface, but ships no types of its own. */
declare module 'hls.js/light' {
  export { default } from 'hls.js';
}
