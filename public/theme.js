/* global document */
// Runs before the page is drawn, so that a chosen theme never flashes the other one.
try {
  const theme = JSON.parse(localStorage.getItem('footlight.theme'));
  if (theme) document.documentElement.dataset.theme ??= theme;
} catch {
  // Storage is blocked, so the page follows the device.
}
