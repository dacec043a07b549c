import type { CSSProperties } from 'react';
import { DEFAULT_SETTINGS, type Settings } from '#protocol/account/settings.ts';

/** The sizes keep their ratios, and the regular one is the interface's own. */
export const chatFontOf = ({ font_family, font_size }: Settings): CSSProperties => ({
  fontFamily: font_family ? `${font_family}, sans-serif` : undefined,
  fontSize: `${(parseInt(font_size) / parseInt(DEFAULT_SETTINGS.font_size)) * 0.875}rem`,
});

/** A writer's colour keeps its hue, and is made dark or light enough to read in either theme. */
export const inkOf = (color: string | undefined): CSSProperties | undefined =>
  color && color !== DEFAULT_SETTINGS.text_color
    ? {
        color: `light-dark(oklch(from ${color} min(l, 0.48) c h), oklch(from ${color} max(l, 0.78) c h))`,
      }
    : undefined;
