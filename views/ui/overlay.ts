/** In full screen the browser draws only that element, so overlays must open inside it. */
export function portalContainer(): Element {
  return document.fullscreenElement ?? document.body;
}

export const panelClass =
  'z-50 animate-fade rounded-card border border-line bg-raised text-ink shadow-overlay outline-none';

export interface Placement {
  side?: 'top' | 'right' | 'bottom' | 'left';
  align?: 'start' | 'center' | 'end';
}
