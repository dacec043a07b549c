/* global document, top */
try {
  top.location.href = document.links[0].href;
} catch {
  // Most browsers let a frame do this only on a press, for which the link is there.
}
