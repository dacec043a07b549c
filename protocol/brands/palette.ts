/** Colours as #rrggbb. One that is empty stays as the design tokens have it. */
export interface Colours {
  accent_color: string;
  light_color: string;
  dark_color: string;
}

export const STANDARD_COLOURS: Colours = {
  accent_color: '#ffb224',
  light_color: '#faf7f2',
  dark_color: '#0e0d14',
};

const [BLACK, WHITE] = ['#000000', '#ffffff'];
const AA_CONTRAST = 4.5;

const channelsOf = (colour: string): number[] =>
  [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(one: string, other: string): number {
  const levels = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(...levels) / Math.min(...levels);
}

function mix(from: string, to: string, share: number): string {
  const ends = channelsOf(to);
  const mixed = channelsOf(from).map((start, at) => start + ((ends[at] ?? 0) - start) * share);
  return `#${mixed.map((value) => Math.round(value).toString(16).padStart(2, '0')).join('')}`;
}

/** Text keeps its standard colours, which can be read only on grounds within these bounds. */
export const isLightEnough = (colour: string): boolean => luminance(colour) >= 0.8;
export const isDarkEnough = (colour: string): boolean => luminance(colour) <= 0.015;

function groundsOf(canvas: string, isDark: boolean): Record<string, string> {
  const lighter = (share: number): string => mix(canvas, WHITE, share);
  const darker = (share: number): string => mix(canvas, BLACK, share);
  return isDark
    ? { canvas, surface: lighter(0.04), raised: lighter(0.08), soft: lighter(0.11) }
    : { canvas, surface: lighter(0.8), raised: lighter(0.8), soft: darker(0.045) };
}

/** The design tokens of one theme. Whatever the accent, text in it and on it has AA contrast. */
export function paletteOf(colours: Colours, theme: 'light' | 'dark'): Record<string, string> {
  const isDark = theme === 'dark';
  const chosenCanvas = colours[`${theme}_color`];
  const canvas = chosenCanvas || STANDARD_COLOURS[`${theme}_color`];
  const accent = colours.accent_color || STANDARD_COLOURS.accent_color;
  const grounds = groundsOf(canvas, isDark);
  const far = isDark ? WHITE : BLACK;
  const tint = isDark ? mix(canvas, accent, 0.11) : mix(WHITE, accent, 0.12);

  const isReadable = (ink: string): boolean =>
    [...Object.values(grounds), tint].every((one) => contrast(ink, one) >= AA_CONTRAST + 0.5);
  const shades = Array.from({ length: 20 }, (_, step) => mix(accent, far, step / 20));
  const isPale = contrast(accent, BLACK) >= contrast(accent, WHITE);
  return {
    ...grounds,
    line: mix(canvas, far, isDark ? 0.15 : 0.1),
    accent,
    'accent-hover': mix(accent, isPale ? WHITE : BLACK, 0.15),
    'on-accent': isPale ? BLACK : WHITE,
    'accent-ink': shades.find(isReadable) ?? far,
    'accent-soft': tint,
  };
}

/** Overrides views/ui/tokens.css, for the page and for any part of it that forces a theme. */
export function paletteCss(colours: Colours): string {
  if (!colours.accent_color && !colours.light_color && !colours.dark_color) return '';
  const [light, dark] = (['light', 'dark'] as const).map((theme) =>
    Object.entries(paletteOf(colours, theme))
      .map(([token, colour]) => `--${token}:${colour}`)
      .join(';'),
  );
  return [
    `:root,[data-theme]{${light}}`,
    `[data-theme=dark]{${dark}}`,
    `@media (prefers-color-scheme:dark){:root:not([data-theme]){${dark}}}`,
    '',
  ].join('\n');
}
